"""Drops a file on a window by the XDND protocol, as a file manager does.

Usage: drag_and_drop.py WINDOW PATH
"""
import sys
from ctypes import CDLL, c_char_p, c_int, c_long, c_void_p
from pathlib import Path

SELECTION_REQUEST, SELECTION_NOTIFY, CLIENT_MESSAGE = 30, 31, 33
# Xlib pads an event's members to longs. Its own four come first: type, serial, origin and display.
Event = c_long * 24

xlib = CDLL("libX11.so.6")
xlib.XOpenDisplay.restype = c_void_p
display = c_void_p(xlib.XOpenDisplay(None))


def call(name, *arguments):
    function = getattr(xlib, name)
    function.restype = c_long
    return function(display, *(c_long(a) if isinstance(a, int) else a for a in arguments))


def atom(name):
    return call("XInternAtom", c_char_p(name.encode()), 0)


def send(window, kind, *members):
    call("XSendEvent", window, 0, 0, Event(kind, 0, 0, 0, window, *members))


def receive(kind):
    event = Event()
    while c_int(event[0]).value != kind:
        call("XNextEvent", event)
    return event


def drop(window, path):
    source = call("XCreateSimpleWindow", call("XDefaultRootWindow"), 0, 0, 1, 1, 0, 0, 0)
    call("XSetSelectionOwner", atom("XdndSelection"), source, 0)
    version = 5 << 24
    send(window, CLIENT_MESSAGE, atom("XdndEnter"), 32, source, version, atom("text/uri-list"))
    send(window, CLIENT_MESSAGE, atom("XdndDrop"), 32, source)

    requestor, selection, target, place, time = receive(SELECTION_REQUEST)[5:10]
    uri = (path.as_uri() + "\r\n").encode()
    call("XChangeProperty", requestor, place, target, 8, 0, c_char_p(uri), len(uri))
    send(requestor, SELECTION_NOTIFY, selection, target, place, time)
    receive(CLIENT_MESSAGE)  # XdndFinished, which needs the source to be still there.


if __name__ == "__main__":
    drop(int(sys.argv[1]), Path(sys.argv[2]))
