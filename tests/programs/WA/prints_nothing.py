# says: got nothing more
pass
