"""Run in xterm: fills it with fields, takes its picture, and writes the size of a character cell."""

import fcntl
import json
import os
import struct
import subprocess
import sys
import termios

job = json.load(open(sys.argv[1], encoding="utf-8"))
for field in job["fields"]:
    print(f"\033[{field['row'] + 1};{field['column'] + 1}H\033[{field['style']}m{field['text']:{field['width']}}\033[0m", end="")
subprocess.run(["stty", "raw", "-echo"])
# The answer comes once all that went before it has been drawn.
print("\033[?25l\033[5n", end="", flush=True)
sys.stdin.read(4)
subprocess.run(["import", "-silent", "-window", os.environ["WINDOWID"], job["file"]])
rows, columns, width, height = struct.unpack("4H", fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8)))
json.dump([width // columns, height // rows], open(sys.argv[1], "w"))
