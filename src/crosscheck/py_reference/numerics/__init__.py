"""What the recipes are built from. The calls to scipy and statsmodels that are under test use none of it."""
