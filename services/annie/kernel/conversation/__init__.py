"""What has been said in chat: its turns, its summary and the standing rules."""
