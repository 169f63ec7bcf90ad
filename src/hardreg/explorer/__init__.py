"""The teaching page: one HTML file that shows a reduction, and needs no server or network.

Python works out everything that depends on a rule, and hands it to the page as data. The scripts
know only the problems: how to draw an instance, and what a candidate is worth.
"""

from hardreg.explorer.page import Page, explore

__all__ = ["Page", "explore"]
