"""Shows list boxes in Tk, and prints where each line is on the screen."""

import json
import sys
import tkinter

job = json.load(open(sys.argv[1], encoding="utf-8"))
root = tkinter.Tk()
root.configure(background=job["around"])
lists = []
for at, each in enumerate(job["lists"]):
    box = tkinter.Listbox(root, font=(each["font"], -each["size"]), height=len(each["lines"]), width=0, exportselection=False, **each["options"])
    box.insert("end", *each["lines"])
    box.selection_set(3)
    box.grid(row=at // 6, column=at % 6, padx=8, pady=8, ipadx=at % 2 * 20, sticky="nw")
    lists.append(box)


def report():
    lines = [(box, box.bbox(line)) for box in lists for line in range(box.size())]
    print(json.dumps([[box.winfo_rootx() + x, box.winfo_rooty() + y, w, h] for box, (x, y, w, h) in lines]), flush=True)


root.after(2000, report)
root.mainloop()
