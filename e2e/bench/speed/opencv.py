"""Times OpenCV's matchTemplate, coarse to fine: opencv.py RGBA_FILE WIDTH HEIGHT X Y W H HALVINGS ROUNDS"""

import json
import sys
import time

import cv2
import numpy

cv2.setNumThreads(1)
width, height, x, y, w, h, halvings, rounds = map(int, sys.argv[2:])
frame = numpy.fromfile(sys.argv[1], numpy.uint8).reshape(height, width, 4)
crop = cv2.cvtColor(frame[y : y + h, x : x + w], cv2.COLOR_RGBA2GRAY)
PEAKS, SLACK = 16, 3


def scores(plane, template):
    return cv2.matchTemplate(plane, template, cv2.TM_CCOEFF_NORMED)


def search(plane, template, levels):
    """The best few places. Each is found in a reduced picture, and refined in this one."""
    if levels == 0:
        found, places = scores(plane, template), []
        while len(places) < PEAKS:
            _, score, _, (left, top) = cv2.minMaxLoc(found)
            if places and score < places[0][0] - 0.3:
                break
            places.append((score, left, top))
            found[max(0, top - 2) : top + 3, max(0, left - 2) : left + 3] = 0
        return places
    places = []
    for _, left, top in search(cv2.pyrDown(plane), cv2.pyrDown(template), levels - 1):
        left, top = max(0, 2 * left - SLACK), max(0, 2 * top - SLACK)
        near = plane[top : top + template.shape[0] + 2 * SLACK, left : left + template.shape[1] + 2 * SLACK]
        _, score, _, (across, down) = cv2.minMaxLoc(scores(near, template))
        places.append((score, left + across, top + down))
    return places


times = []
for _ in range(rounds):
    started = time.process_time()
    _, left, top = max(search(cv2.cvtColor(frame, cv2.COLOR_RGBA2GRAY), crop, halvings))
    times.append((time.process_time() - started) * 1000)
print(json.dumps({"times": times, "x": left, "y": top, "version": cv2.__version__}))
