"""The Daily Comic: three panels from one of yesterday's moments."""
