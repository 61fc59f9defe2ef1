"""Work that must not stall or crash the station: killable processes, and threads that may be left behind."""
