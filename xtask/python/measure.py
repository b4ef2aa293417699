"""Runs a command, and prints its wall time in seconds and its peak memory in MB."""

import os
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=sys.stderr).pid, 0)
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    print(time.perf_counter() - start, usage.ru_maxrss * bytes_per_unit / 1e6)
    sys.exit(os.waitstatus_to_exitcode(status))
