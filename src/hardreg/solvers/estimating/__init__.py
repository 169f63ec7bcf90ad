"""Fast estimators with no guarantee on a given instance."""
