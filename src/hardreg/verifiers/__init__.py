"""Judges: `check` a certificate, `verify` a rule, `grade` an answer."""
