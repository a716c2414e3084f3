# says: MemoryError
held = bytearray(1 << 60)
