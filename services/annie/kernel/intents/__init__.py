"""What a message asks of Annie, understood without a model."""
