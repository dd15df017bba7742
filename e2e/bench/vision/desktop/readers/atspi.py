"""Prints the controls of the active window, in the form that controls.ts reads, for each line on stdin."""

import sys

import gi

gi.require_version('Atspi', '2.0')
from gi.repository import Atspi, Gio, GLib

State, Relation = Atspi.StateType, Atspi.RelationType
ROLES = {
    'text': ['label', 'static', 'heading', 'caption'],
    'button': ['push button', 'toggle button', 'push button menu'],
    'link': ['link'],
    'field': ['text', 'entry', 'password text', 'spin button'],
    'dropdown': ['combo box'],
    'checkbox': ['check box'],
    'radio': ['radio button'],
    'tab': ['page tab'],
    'menu-item': ['menu', 'menu item', 'check menu item', 'radio menu item'],
    'list': ['list', 'list box'],
    'list-item': ['list item'],
    'tree': ['tree', 'tree table'],
    'tree-node': ['tree item'],
    'table': ['table'],
    'header': ['table column header', 'column header'],
    'cell': ['table cell'],
    'scroll-area': ['scroll pane'],
}
ROLE_OF = {theirs: ours for ours, names in ROLES.items() for theirs in names}
WHOLE = {'text', 'button', 'link', 'field', 'text-area', 'dropdown', 'checkbox', 'radio', 'switch', 'header'}
CLIPPING = {'scroll-area', 'list', 'tree', 'table'}
FLAGS = {'checked': State.CHECKED, 'mixed': State.INDETERMINATE, 'selected': State.SELECTED}
MOST_CHILDREN = 160

# Plain D-Bus calls, because libatspi's own client deadlocks on a GTK program that is starting.
session = Gio.bus_get_sync(Gio.BusType.SESSION)
(address,) = session.call_sync('org.a11y.Bus', '/org/a11y/bus', 'org.a11y.Bus', 'GetAddress', None, None, 0, -1)
as_client = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
bus = Gio.DBusConnection.new_for_address_sync(address, as_client)


def call(node, method, signature='', *values):
    owner, name = (method if method.startswith('org.') else f'org.a11y.atspi.{method}').rsplit('.', 1)
    return bus.call_sync(*node, owner, name, GLib.Variant(f'({signature})', values), None, 0, -1)[0]


def own(node, name):
    return call(node, 'org.freedesktop.DBus.Properties.Get', 'ss', 'org.a11y.atspi.Accessible', name)


def children(node):
    count = min(own(node, 'ChildCount'), MOST_CHILDREN)
    found = (call(node, 'Accessible.GetChildAtIndex', 'i', index) for index in range(count))
    return [child for child in found if child[0] and not child[1].endswith('/null')]


def role_of(node):
    return Atspi.role_get_name(call(node, 'Accessible.GetRole'))


def states_of(node):
    low, high = call(node, 'Accessible.GetState')
    return {bit for bit in range(64) if (high << 32 | low) >> bit & 1}


def box_of(node):
    return call(node, 'Component.GetExtents', 'u', 0)


def within(box, clip):
    x, y = max(box[0], clip[0]), max(box[1], clip[1])
    return x, y, min(box[0] + box[2], clip[0] + clip[2]) - x, min(box[1] + box[3], clip[1] + clip[3]) - y


def text_of(node):
    return call(node, 'Text.GetText', 'ii', 0, -1) if 'org.a11y.atspi.Text' in call(node, 'Accessible.GetInterfaces') else None


def label_of(node):
    # Qt 5 states the relation the other way round.
    for kind, targets in call(node, 'Accessible.GetRelationSet'):
        if kind in (Relation.LABELLED_BY, Relation.LABEL_FOR) and targets and role_of(targets[0]) == 'label':
            return own(targets[0], 'Name')
    return ''


def say(role, box, flags=(), label='', value=None):
    words = [' '.join(text.split()) for text in ([label] if value is None else [label, value])]
    print(role, *box, ' '.join(flags), *words, sep='\t')


def visit(node, clip, above=False, in_toolbar=False):
    states, theirs = states_of(node), role_of(node)
    role = 'button' if in_toolbar and theirs == 'check box' else ROLE_OF.get(theirs)
    if State.SHOWING not in states or theirs == 'scroll bar':
        return
    whole = box_of(node)
    box = whole if above else within(whole, clip)
    if role and role != 'tab' and min(box[2:]) < 4:
        return
    label, value = own(node, 'Name') or '', None
    flags = [flag for flag, state in FLAGS.items() if state in states]
    flags += ['disabled'] * (State.SENSITIVE not in states) + ['password'] * (theirs == 'password text')
    flags += ['truncated'] * (box[2] * box[3] < 0.85 * whole[2] * whole[3]) + ['above'] * above
    if theirs == 'toggle button' and label == 'Switch':
        role, label = 'switch', label_of(node)
    elif role == 'field':
        label, value = label_of(node) or label, text_of(node)
        if State.MULTI_LINE in states:
            role, value = 'text-area', None
        elif theirs == 'spin button' and any(map(str.isalpha, value or '')):
            value = None  # Qt's text has the unit in it.
    elif role == 'dropdown':
        typed = [text_of(child) for child in children(node) if role_of(child) == 'text']
        # GTK and Qt name a dropdown by its choice.
        is_web = 'tag' in call(node, 'Accessible.GetAttributes')
        label, value = label_of(node) or label * is_web, typed[0] if typed else None if is_web else label or None
    elif role == 'cell':
        label, value = '', label or ' '.join(own(child, 'Name') for child in children(node)).strip() or None
    elif role in ('checkbox', 'radio'):
        label = label or label_of(node)
    elif role == 'text' and not label:
        role = None
    if role and min(box[2:]) >= 4 and (label or role != 'menu-item'):
        say(role, box, flags, label, value)
    is_closed_menu = theirs == 'menu' and label and State.SELECTED not in states
    if role in WHOLE or (role == 'list-item' and label) or is_closed_menu:
        return
    clips = role in CLIPPING or (theirs in ('section', 'filler') and min(whole[2:]) >= 4)
    for child in children(node):
        try:
            if role == 'cell' and role_of(child) not in ('push button', 'link'):
                continue
            is_popup = above or role == 'menu-item' or theirs == 'popup menu'
            visit(child, box if clips else clip, is_popup, theirs == 'tool bar')
        except GLib.Error:
            pass  # The child has gone, or has no place on the screen.


for title in sys.stdin:
    try:
        programs = children(('org.a11y.atspi.Registry', '/org/a11y/atspi/accessible/root'))
        showing = [one for program in programs for one in children(program) if State.SHOWING in states_of(one)]
        named = [window for window in showing if own(window, 'Name') == title.strip()]
        active = [window for window in showing if State.ACTIVE in states_of(window)]
        for window in (named or active)[-1:] or showing[:1]:
            say('window', box_of(window))
            visit(window, box_of(window))
    except GLib.Error as error:
        print(error, file=sys.stderr)
    print('end', flush=True)
