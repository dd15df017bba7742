import java.awt.*;
import java.awt.image.BufferedImage;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.List;
import javax.imageio.ImageIO;
import javax.swing.*;
import javax.swing.table.JTableHeader;
import javax.swing.tree.DefaultMutableTreeNode;

/** Draws the forms that forms.py prints: java SwingForms.java FOLDER LOOK_AND_FEEL ICON_FOLDER. */
public class SwingForms {
  record Part(String role, JComponent component) {}

  static final Random random = new Random();
  static final Map<String, String> ROLES = Map.of("editable", "dropdown", "spinner", "field", "switch", "checkbox", "link", "button");
  static final List<Part> parts = new ArrayList<>();
  static File[] icons;

  static Icon icon() {
    return new ImageIcon(icons[random.nextInt(icons.length)].getPath());
  }

  static JComponent scrolled(JComponent view, int height) {
    var pane = new JScrollPane(view);
    pane.setPreferredSize(new Dimension(view instanceof JTable ? 380 : 170, height));
    return pane;
  }

  static JComponent table(String text) {
    var rows = Arrays.stream(text.split(";")).map(row -> row.split("\\|")).toArray(String[][]::new);
    var table = new JTable(Arrays.copyOfRange(rows, 1, rows.length), rows[0]);
    if (rows.length > 2 && random.nextBoolean()) table.setRowSelectionInterval(1, 1);
    parts.add(new Part("header", table.getTableHeader()));
    return table;
  }

  static JComponent tree(String text) {
    var nodes = new ArrayList<DefaultMutableTreeNode>();
    for (var line : text.split("\\|")) {
      var node = new DefaultMutableTreeNode(line);
      if (!nodes.isEmpty()) nodes.get(random.nextInt(nodes.size())).add(node);
      nodes.add(node);
    }
    var tree = new JTree(nodes.get(0));
    for (int row = 0; row < tree.getRowCount(); row++) tree.expandRow(row);
    return tree;
  }

  static JComponent build(String kind, String text, int width, boolean checked) {
    int height = 90 + random.nextInt(90);
    return switch (kind) {
      case "label" -> new JLabel(text);
      case "field" -> new JTextField(text, width > 0 ? width : 12);
      case "spinner" -> new JSpinner(new SpinnerNumberModel(random.nextInt(99), 0, 9999, 1));
      case "checkbox", "switch" -> new JCheckBox(text, checked);
      case "radio" -> new JRadioButton(text, checked);
      case "button", "link" -> new JButton(text, random.nextInt(5) == 0 ? icon() : null);
      case "icon" -> new JButton(icon());
      case "text-area" -> scrolled(new JTextArea(text), height / 2 + 10);
      case "table" -> scrolled(table(text), height);
      case "tree" -> scrolled(tree(text), height);
      case "list" -> {
        var list = new JList<>(text.split("\\|"));
        if (checked) list.setSelectedIndex(1);
        yield scrolled(list, height);
      }
      default -> {
        var box = new JComboBox<>(new String[] {text, "          "});
        box.setEditable(kind.equals("editable"));
        yield box;
      }
    };
  }

  static void add(JPanel grid, String[] line, int gap) {
    int width = Integer.parseInt(line[4]);
    var made = build(line[0], line[7], width, line[6].equals("True"));
    made.setEnabled(line[5].equals("True"));
    var place = new GridBagConstraints();
    place.gridy = Integer.parseInt(line[1]);
    place.gridx = Integer.parseInt(line[2]);
    place.anchor = GridBagConstraints.WEST;
    place.insets = new Insets(gap, 4, gap, 4);
    place.weightx = made instanceof JLabel ? 0 : 1;
    if (width == 0 && !(made instanceof AbstractButton)) place.fill = GridBagConstraints.HORIZONTAL;
    grid.add(made, place);
    if (!(made instanceof JLabel)) parts.add(new Part(ROLES.getOrDefault(line[0], line[0]), made));
  }

  static JComponent section(String frame, String[] titles, JPanel grid) {
    if (frame.equals("group")) grid.setBorder(BorderFactory.createTitledBorder(titles[0]));
    if (frame.equals("group") || frame.equals("plain")) return grid;
    if (frame.equals("tabs")) {
      var tabs = new JTabbedPane();
      int shown = random.nextInt(titles.length);
      for (int at = 0; at < titles.length; at++) tabs.addTab(titles[at], at == shown ? grid : new JPanel());
      tabs.setSelectedIndex(shown);
      parts.add(new Part("tab", tabs));
      return tabs;
    }
    boolean isMenu = frame.equals("menubar");
    JComponent bar = isMenu ? new JMenuBar() : new JToolBar();
    for (var title : titles) {
      JComponent item = isMenu ? new JMenu(title) : new JButton(icon());
      bar.add(item);
      parts.add(new Part(isMenu ? "menu-item" : "icon", item));
    }
    grid.setLayout(new BorderLayout());
    grid.add(bar);
    return grid;
  }

  static List<Rectangle> boxesOf(JComponent made) {
    var boxes = new ArrayList<Rectangle>();
    if (made instanceof JTabbedPane tabs) for (int at = 0; at < tabs.getTabCount(); at++) boxes.add(tabs.getBoundsAt(at));
    else if (made instanceof JTableHeader header)
      for (int at = 0; at < header.getColumnModel().getColumnCount(); at++) boxes.add(header.getHeaderRect(at));
    else boxes.add(new Rectangle(made.getSize()));
    return boxes;
  }

  static void save(JPanel form, String path) throws IOException {
    var window = new JWindow();
    form.setPreferredSize(new Dimension(form.getPreferredSize().width + random.nextInt(150), form.getPreferredSize().height));
    window.setContentPane(form);
    window.pack();
    double scale = new double[] {1, 1, 1, 1, 1, 1.25, 1.5, 2}[random.nextInt(8)];
    var picture = new BufferedImage((int) (form.getWidth() * scale), (int) (form.getHeight() * scale), BufferedImage.TYPE_INT_RGB);
    var pen = picture.createGraphics();
    pen.scale(scale, scale);
    form.paint(pen);
    ImageIO.write(picture, "png", new File(path + ".png"));
    var key = new StringJoiner(",", "{\"elements\":[", "]}");
    for (var part : parts) {
      boolean checked = part.component instanceof JToggleButton toggle && toggle.isSelected();
      for (var own : boxesOf(part.component)) {
        var box = SwingUtilities.convertRectangle(part.component, own, form);
        key.add("{\"role\":\"%s\",\"box\":{\"x\":%.0f,\"y\":%.0f,\"width\":%.0f,\"height\":%.0f},\"state\":{\"checked\":%b}}"
            .formatted(part.role, box.x * scale, box.y * scale, box.width * scale, box.height * scale, checked));
      }
    }
    Files.writeString(Path.of(path + ".json"), key.toString());
    window.dispose();
    parts.clear();
  }

  static void drawAll(String folder) throws IOException {
    JPanel form = null;
    JPanel grid = null;
    int gap = 0;
    int count = 0;
    for (var text : new BufferedReader(new InputStreamReader(System.in)).lines().toList()) {
      var line = text.split("\t", -1);
      if (form == null) {
        form = new JPanel();
        form.setLayout(new BoxLayout(form, BoxLayout.Y_AXIS));
        gap = 1 + random.nextInt(4);
      }
      if (line[0].equals("section")) form.add(section(line[1], line[2].split("\\|"), grid = new JPanel(new GridBagLayout())));
      else if (!line[0].equals("end")) add(grid, line, gap);
      else {
        save(form, folder + "/swing-" + ProcessHandle.current().pid() + "-" + count++);
        form = null;
      }
    }
  }

  public static void main(String[] arguments) throws Exception {
    UIManager.put("swing.boldMetal", random.nextBoolean());
    UIManager.setLookAndFeel(arguments[1]);
    icons = new File(arguments[2]).listFiles();
    SwingUtilities.invokeAndWait(() -> {
      try {
        drawAll(arguments[0]);
      } catch (IOException | RuntimeException error) {
        // Swing's own threads would keep the program alive.
        error.printStackTrace();
        System.exit(1);
      }
    });
    System.exit(0);
  }
}
