"""Solvers that look for an exact or nearly exact sparse fit."""
