"""Stands in for a file manager: a window from which one file can be dragged."""
import sys

import gi

gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uri_list = GLib.Bytes((Gio.File.new_for_path(sys.argv[1]).get_uri() + "\r\n").encode())
window = Gtk.Window(title="Drag source", decorated=False, default_width=200, default_height=100)
window.add_controller(Gtk.DragSource(
    content=Gdk.ContentProvider.new_for_bytes("text/uri-list", uri_list)))
window.present()
GLib.MainLoop().run()
