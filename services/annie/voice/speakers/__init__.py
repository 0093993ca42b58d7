"""Who is speaking: enrolled voices, numbered ones, and the sound that is kept."""
