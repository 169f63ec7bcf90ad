"""Exact linear algebra. It searches, so it stays outside the kernel."""
