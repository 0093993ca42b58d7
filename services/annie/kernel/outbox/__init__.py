"""The one door out for what Annie says outside a chat."""
