"""Families of instances with proved answers, one module a family."""
