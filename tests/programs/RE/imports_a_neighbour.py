# says: ModuleNotFoundError
import aborts

print(aborts)
