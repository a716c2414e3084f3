# says: SIGABRT
import os

os.abort()
