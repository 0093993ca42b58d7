"""What was acknowledged to the pendant and is not yet in context's hands."""
