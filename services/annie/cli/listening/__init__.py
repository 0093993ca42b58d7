"""`annie listen`: the pendant over Bluetooth, or a microphone, with no cloud between."""
