"""An analysis as text, JSON, data frames and a plot."""
