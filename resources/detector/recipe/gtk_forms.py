"""Draws random forms with GTK 3, in the theme that GTK_THEME names: python3 gtk_forms.py FOLDER COUNT."""

import os
import random
import sys

import forms
import gi
import words

gi.require_version("Gtk", "3.0")
from gi.repository import Gtk

ICONS = ["document-open", "edit-find", "list-add", "list-remove", "go-next", "edit-delete", "view-refresh", "open-menu", "media-record"]
TAB_PADDING = (10, 4)
ROLES = {"editable": "dropdown", "spinner": "field"}


def icon():
    return Gtk.Image.new_from_icon_name(random.choice(ICONS) + random.choice(["", "-symbolic"]), Gtk.IconSize.BUTTON)


def scrolled(child, height):
    made = Gtk.ScrolledWindow(shadow_type=Gtk.ShadowType.IN, min_content_height=height, min_content_width=140, hexpand=True)
    made.add(child)
    return made


def collection(kind, text, parts):
    headers, *rows = [row.split("|") for row in text.split(";")] if kind == "table" else [[""]] + [[line] for line in text.split("|")]
    store, parent = Gtk.TreeStore(*[str] * len(headers)), None
    for at, row in enumerate(rows):
        added = store.append(parent if kind == "tree" and (at == 1 or random.random() < 0.6) else None, row)
        parent = added if random.random() < 0.5 or parent is None else parent
    view = Gtk.TreeView(model=store, headers_visible=kind == "table", show_expanders=kind == "tree", enable_grid_lines=random.choice([0, 0, 1, 3]))
    for at, title in enumerate(headers):
        view.append_column(Gtk.TreeViewColumn(title, Gtk.CellRendererText(), text=at))
        if kind == "table":
            parts.append(("header", view.get_column(at).get_button()))
    view.expand_all()
    if random.random() < 0.5:
        view.get_selection().select_path(Gtk.TreePath(1))
    made = scrolled(view, random.randint(90, 180))
    if kind == "table":
        made.set_policy(Gtk.PolicyType.NEVER, Gtk.PolicyType.AUTOMATIC)
    return made


def build(one, parts):
    kind, text = one.kind, one.text
    if kind in ("table", "list", "tree"):
        return collection(kind, text, parts)
    if kind == "text-area":
        view = Gtk.TextView(wrap_mode=Gtk.WrapMode.WORD)
        view.get_buffer().set_text(text)
        return scrolled(view, random.randint(56, 100))
    if kind in ("dropdown", "editable"):
        made = Gtk.ComboBoxText.new_with_entry() if kind == "editable" else Gtk.ComboBoxText()
        made.append_text(text)
        made.set_active(0)
        return made
    if kind == "field":
        ending = "edit-clear-symbolic" if random.random() < 0.1 else None
        hint = random.choice(["", "", words.label()])
        return Gtk.Entry(text=text, width_chars=one.width or 14, hexpand=not one.width, secondary_icon_name=ending, placeholder_text=hint)
    if kind == "radio":
        return Gtk.RadioButton(label=text, group=None if one.checked else Gtk.RadioButton())
    return {
        "label": lambda: Gtk.Label(label=text, xalign=0),
        "spinner": lambda: Gtk.SpinButton.new_with_range(random.randint(0, 50), 999, 1),
        "checkbox": lambda: Gtk.CheckButton(label=text, active=one.checked),
        "switch": lambda: Gtk.Switch(active=one.checked),
        "button": lambda: Gtk.Button(label=text, image=icon() if random.random() < 0.25 else None, always_show_image=True),
        "icon": lambda: Gtk.Button(image=icon()),
        "link": lambda: Gtk.LinkButton(label=text, uri="#"),
    }[kind]()


def grid_of(widgets, parts):
    grid = Gtk.Grid(row_spacing=random.randint(1, 8), column_spacing=random.randint(4, 14), margin=6)
    for one in widgets:
        made = build(one, parts)
        made.set_sensitive(one.enabled)
        made.set_valign(Gtk.Align.CENTER)
        if one.width or one.kind in ("switch", "icon", "button", "link"):
            made.set_halign(Gtk.Align.START)
        grid.attach(made, one.column, one.row, one.span, 1)
        if one.kind != "label":
            parts.append((ROLES.get(one.kind, one.kind), made))
    return grid


def section(frame, titles, widgets, parts):
    if frame == "menubar":
        made = Gtk.MenuBar()
        for title in titles:
            parts.append(("menu-item", Gtk.MenuItem(label=title)))
            made.append(parts[-1][1])
    elif frame == "toolbar":
        style = random.choice([Gtk.ToolbarStyle.ICONS, Gtk.ToolbarStyle.BOTH])
        made = Gtk.Toolbar(toolbar_style=style, show_arrow=False)
        for title in titles[:6]:
            parts.append(("icon" if style == Gtk.ToolbarStyle.ICONS else "button", Gtk.ToolButton(icon_widget=icon(), label=title)))
            made.add(parts[-1][1])
    elif frame == "tabs":
        made, shown = Gtk.Notebook(), random.randrange(len(titles))
        for at, title in enumerate(titles):
            tab = Gtk.Label(label=title)
            parts.append(("tab", tab))
            made.append_page(grid_of(widgets, parts) if at == shown else Gtk.Box(), tab)
        made.show_all()
        made.set_current_page(shown)
    elif frame == "group":
        made = Gtk.Frame(label=titles[0], child=grid_of(widgets, parts))
    else:
        made = grid_of(widgets, parts)
    return made


def draw(path):
    Gtk.Settings.get_default().props.gtk_font_name = f"{random.choice(forms.FONTS)} {random.choice([8, 9, 10, 10, 11, 12])}"
    parts = []
    column = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=4, margin=random.randint(0, 10), width_request=random.randint(450, 900))
    for frame, titles, widgets in forms.form():
        column.add(section(frame, titles.split("|"), widgets, parts))
    window = Gtk.OffscreenWindow(child=column)
    window.show_all()
    while Gtk.events_pending():
        Gtk.main_iteration()
    elements = []
    for role, made in parts:
        if made.is_drawable():
            # A tab has no widget of its own, only its label.
            across, down = TAB_PADDING if role == "tab" else (0, 0)
            x, y = made.translate_coordinates(window, -across, -down)
            size = made.get_allocation()
            elements.append((role, x, y, size.width + 2 * across, size.height + 2 * down, role in ("checkbox", "radio", "switch") and made.get_active()))
    window.get_pixbuf().savev(f"{path}.png", "png", ["compression"], ["1"])
    forms.save_key(f"{path}.json", elements)
    window.destroy()


Gtk.Settings.get_default().props.gtk_enable_animations = False
for number in range(int(sys.argv[2])):
    draw(f"{sys.argv[1]}/gtk-{os.getpid()}-{number}")
