"""What a sound says without words: an alarm, a cry, a whisper, and how something was said."""
