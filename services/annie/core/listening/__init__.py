"""The rules of listening, which the kernel, voice and context must all read alike."""
