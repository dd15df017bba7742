import java.awt.*;
import java.io.*;
import java.util.concurrent.Executors;
import java.util.jar.JarFile;
import javax.swing.*;
import javax.swing.table.JTableHeader;
import javax.swing.text.JTextComponent;

/** Runs the jar that it is given, and prints the active window's controls for each line on stdin. */
public class Controls {
  public static void main(String[] args) throws Exception {
    String main = new JarFile(args[0]).getManifest().getMainAttributes().getValue("Main-Class");
    var start = Class.forName(main).getMethod("main", String[].class);
    // A program that opens with a modal dialog does not return from main.
    Executors.newSingleThreadExecutor().submit(() -> start.invoke(null, (Object) new String[0]));
    for (var input = new BufferedReader(new InputStreamReader(System.in)); input.readLine() != null; ) {
      SwingUtilities.invokeAndWait(() -> {
        Window window = KeyboardFocusManager.getCurrentKeyboardFocusManager().getActiveWindow();
        if (window == null) return;
        Rectangle box = window.getBounds();
        System.out.printf("window\t%d\t%d\t%d\t%d\t\t%n", box.x, box.y, box.width, box.height);
        visit(window);
      });
      System.out.println("end");
    }
  }

  static String plain(String text) {
    return text == null ? "" : text.replaceAll("<[^>]*>", "").replaceAll("\\s+", " ").trim();
  }

  static String shown(Component renderer) {
    return renderer instanceof JLabel label && (label.getIcon() == null || !plain(label.getText()).isEmpty()) ? plain(label.getText()) : null;
  }

  static void say(JComponent owner, Rectangle part, String role, String label, String value) {
    if (part == null) return;
    Rectangle box = part.intersection(owner.getVisibleRect());
    if (box.width < 4 || box.height < 4) return;
    Point origin = owner.getLocationOnScreen();
    String flags = (owner.isEnabled() ? "" : "disabled ")
        + (owner instanceof AbstractButton button && button.isSelected() ? "checked " : "")
        + (owner instanceof JPasswordField ? "password " : "")
        + (SwingUtilities.getAncestorOfClass(JPopupMenu.class, owner) != null ? "above " : "")
        + (box.equals(part) ? "" : "truncated");
    System.out.printf("%s\t%d\t%d\t%d\t%d\t%s\t%s%s%n", role, origin.x + box.x, origin.y + box.y, box.width, box.height,
        flags, plain(label), value == null ? "" : "\t" + plain(value));
  }

  static void visit(Component component) {
    if (!component.isShowing() || component instanceof JScrollBar) return;
    if (component instanceof JComponent own && describe(own)) return;
    if (component instanceof Container parent) for (Component child : parent.getComponents()) visit(child);
  }

  /** True when the component's children are only its parts. */
  @SuppressWarnings({"rawtypes", "unchecked"})
  static boolean describe(JComponent c) {
    Rectangle all = new Rectangle(c.getSize());
    String label = c.getClientProperty("labeledBy") instanceof JLabel by ? by.getText() : "";
    if (c instanceof JLabel text) say(c, all, "text", text.getText(), null);
    else if (c instanceof AbstractButton button) {
      String role = c instanceof JMenuItem ? "menu-item" : c instanceof JCheckBox ? "checkbox" : c instanceof JRadioButton ? "radio" : "button";
      if (plain(button.getText()).isEmpty() && role.equals("button")) say(c, all, "icon", c.getToolTipText(), null);
      else say(c, all, role, button.getText(), null);
    } else if (c instanceof JTextField field) say(c, all, "field", label, field.getText());
    else if (c instanceof JTextComponent) say(c, all, "text-area", label, null);
    else if (c instanceof JSpinner) say(c, all, "field", label, null);
    else if (c instanceof JComboBox box) say(c, all, "dropdown", label, box.getSelectedItem() instanceof String text ? text : null);
    else if (c instanceof JList list) {
      say(c, all, "list", "", null);
      for (int i = Math.max(0, list.getFirstVisibleIndex()); i <= list.getLastVisibleIndex(); i++) {
        Component line = list.getCellRenderer().getListCellRendererComponent(list, list.getModel().getElementAt(i), i, false, false);
        say(c, list.getCellBounds(i, i), "list-item", shown(line), null);
      }
    } else if (c instanceof JTree tree) {
      say(c, all, "tree", "", null);
      for (int i = 0; i < tree.getRowCount(); i++)
        say(c, tree.getRowBounds(i), "tree-node", tree.getPathForRow(i).getLastPathComponent().toString(), null);
    } else if (c instanceof JTableHeader header) {
      for (int i = 0; i < header.getTable().getColumnCount(); i++)
        say(c, header.getHeaderRect(i), "header", header.getTable().getColumnName(i), null);
    } else if (c instanceof JTable table) {
      for (int row = 0; row < table.getRowCount(); row++)
        for (int column = 0; column < table.getColumnCount(); column++)
          say(c, table.getCellRect(row, column, true), "cell", "", shown(table.prepareRenderer(table.getCellRenderer(row, column), row, column)));
    } else {
      if (c instanceof JScrollPane pane) say(c, all, pane.getViewport().getView() instanceof JTable ? "table" : "scroll-area", "", null);
      if (c instanceof JTabbedPane tabs)
        for (int i = 0; i < tabs.getTabCount(); i++) say(c, tabs.getBoundsAt(i), "tab", tabs.getTitleAt(i), null);
      return false;
    }
    return true;
  }
}
