"""A call as a Pipecat pipeline. Pipecat is imported only here, and only for the first call."""
