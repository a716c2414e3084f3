import threading

threading.stack_size(512 << 20)
threading.Thread(target=print, args=(3,)).start()
