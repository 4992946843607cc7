"""Reads an application's widgets over AT-SPI.

pyatspi waits for each of several answers for each widget, so one look at a window takes seconds.
This asks all questions about one level of the tree at once, and none whose answer cannot change.
"""
from gi.repository import Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
PROPERTIES = "org.freedesktop.DBus.Properties"
ROOT = "/org/a11y/atspi/accessible/root"
WINDOW_COORDINATES = GLib.Variant("(u)", (1,))
NAME = GLib.Variant("(ss)", (ACCESSIBLE, "Name"))
FOCUSED = 12
LABELLED_BY = 2

# GTK 4.22 gives a hidden page of a view stack whatever size was in memory.
MAX_WIDTH = 10_000

# GTK's own names for roles change between its versions, and AT-SPI's numbers do not.
ROLES = {8: "menu item", 27: "image", 29: "label", 31: "list", 35: "menu item", 43: "push button",
         45: "menu item", 90: "table row", 98: "list"}


class Bus:
    def __init__(self):
        address, = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
            "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)
        flags = Gio.DBusConnectionFlags
        self.connection = Gio.DBusConnection.new_for_address_sync(
            address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)
        self.roles = {}
        self.unpacked = {}

    def _unpack(self, reply):
        """PyGObject unpacks slowly, and most replies are the same as at the last look."""
        text = reply.print_(False)
        if text not in self.unpacked:
            self.unpacked[text] = reply.unpack()[0]
        return self.unpacked[text]

    def ask(self, *questions):
        """The first value of each answer, or None where the widget has gone."""
        answers = {}

        def on_answer(connection, result, index):
            try:
                answers[index] = self._unpack(connection.call_finish(result))
            except GLib.Error:
                answers[index] = None
        for index, question in enumerate(questions):
            self.connection.call(*question, None, 0, 30_000, None, on_answer, index)
        while len(answers) < len(questions):
            GLib.MainContext.default().iteration(True)
        return [answers[index] for index in range(len(questions))]

    def learn_roles(self, addresses):
        new = [address for address in addresses if address not in self.roles]
        answers = self.ask(*[(*address, ACCESSIBLE, "GetRole", None) for address in new])
        self.roles.update(zip(new, (ROLES.get(role, "") for role in answers)))

    def find_application(self, pid):
        applications, = self.ask(("org.a11y.atspi.Registry", ROOT, ACCESSIBLE, "GetChildren", None))
        for address in applications or []:
            owner, = self.ask(("org.freedesktop.DBus", "/", "org.freedesktop.DBus",
                               "GetConnectionUnixProcessID", GLib.Variant("(s)", address[:1])))
            if owner == pid or (pid is None and
                                Widget(self, address, None).read(0).name == "thunkscope"):
                return Widget(self, address, None)


class Widget:
    """Its name, role and children are as they were last read. All else is asked for anew."""

    def __init__(self, bus, address, parent):
        self.bus, self.address, self.parent = bus, address, parent
        self.name = self.role = ""
        self.children = []

    def _property(self, name, interface=ACCESSIBLE):
        return *self.address, PROPERTIES, "Get", GLib.Variant("(ss)", (interface, name))

    def _extents(self):
        return *self.address, "org.a11y.atspi.Component", "GetExtents", WINDOW_COORDINATES

    @property
    def description(self):
        return self.bus.ask(self._property("Description"))[0] or ""

    @property
    def caret(self):
        return self.bus.ask(self._property("CaretOffset", "org.a11y.atspi.Text"))[0]

    @property
    def extents(self):
        return self.bus.ask(self._extents())[0]

    @property
    def has_focus(self):
        states, = self.bus.ask((*self.address, ACCESSIBLE, "GetState", None))
        return bool(states and states[0] >> FOCUSED & 1)

    def push(self):
        """For where GTK 4.22 reports the wrong place to click: it leaves out ancestors' padding."""
        if self.role != "push button":
            return self.parent.push()
        self.bus.ask((*self.address, "org.a11y.atspi.Action", "DoAction",
                      GLib.Variant("(i)", (0,))))

    def _read_label(self):
        """GTK 4.22 leaves a menu item nameless, but its label still has the text."""
        relations, = self.bus.ask((*self.address, ACCESSIBLE, "GetRelationSet", None))
        labels = dict(relations or []).get(LABELLED_BY)
        return labels and self.bus.ask((*labels[0], "org.a11y.atspi.Text", "GetText",
                                        GLib.Variant("(ii)", (0, -1))))[0] or ""

    def _questions(self):
        yield *self.address, PROPERTIES, "Get", NAME
        yield self._extents()
        if self.bus.roles[self.address] != "label":
            yield *self.address, ACCESSIBLE, "GetChildren", None

    def read(self, max_rows):
        """Leaves out what has no size, as pages that were never shown have not."""
        level = [self]
        while level:
            self.bus.learn_roles([widget.address for widget in level])
            answers = iter(self.bus.ask(*[question for widget in level
                                          for question in widget._questions()]))
            for widget in level:
                role = self.bus.roles[widget.address]
                name, extents = next(answers), next(answers)
                children = next(answers) if role != "label" else []
                is_shown = extents is None or 0 < extents[2] < MAX_WIDTH
                widget.name, widget.role = (name or "") * is_shown, role * is_shown
                if widget.role == "menu item" and not name:
                    widget.name = widget._read_label()
                children = (children or [])[:max_rows if widget.role == "list" else None]
                widget.children = [Widget(self.bus, child, widget) for child in children * is_shown]
            level = [child for widget in level for child in widget.children]
        return self

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def is_within(self, role):
        return self.role == role or (self.parent is not None and self.parent.is_within(role))
