# says: ModuleNotFoundError
import launcher

print(launcher)
