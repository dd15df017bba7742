// A stock booking in Win32's own controls: tabs, a list view, a combo box, a tree and the Open dialog.
// Arguments: a folder for its record and layout, the window's x and y, and for how long Save reads no messages.
#define UNICODE
#include <windows.h>
#include <commctrl.h>
#include <stdio.h>

enum { TABS = 100, ARTICLES, QUANTITY, UNIT, PLACES, ATTACH, ATTACHED, SAVE, STATUS };

static const WCHAR *articles[][3] = {{L"A-1040", L"Copper wire", L"120"},   {L"A-1041", L"Oak panels", L"36"},
                                     {L"A-1140", L"Safety gloves", L"410"}, {L"B-2210", L"Steel brackets", L"75"},
                                     {L"B-2270", L"Wood screws", L"980"}};
static const WCHAR *units[] = {L"Pieces", L"Boxes", L"Pallets"};
static const WCHAR *places[] = {L"North hall", L"Cold room", L"Loading bay", L"South hall", L"High rack", L"Mezzanine"};

static HWND window, pages[2][8];
static HTREEITEM nodes[ARRAYSIZE(places)];
static HFONT font;
static int counts[2], busyMs, bookings;

#define ITEM(id) GetDlgItem(window, id)

static HWND add(int page, int id, const WCHAR *class, const WCHAR *text, DWORD style, int x, int y, int w, int h) {
  BOOL isSunken = id == ARTICLES || id == QUANTITY || id == PLACES;
  HWND control = CreateWindowExW(isSunken ? WS_EX_CLIENTEDGE : 0, class, text, WS_CHILD | WS_VISIBLE | style, x, y, w, h,
                                 window, (HMENU)(INT_PTR)id, NULL, NULL);
  SendMessageW(control, WM_SETFONT, (WPARAM)font, FALSE);
  if (page >= 0) pages[page][counts[page]++] = control;
  return control;
}

static void showPage(int shown) {
  for (int page = 0; page < 2; page++)
    for (int at = 0; at < counts[page]; at++) ShowWindow(pages[page][at], page == shown ? SW_SHOW : SW_HIDE);
}

static void build(void) {
  HWND list = add(0, ARTICLES, WC_LISTVIEW, L"", LVS_REPORT | LVS_SINGLESEL | LVS_SHOWSELALWAYS | WS_TABSTOP, 24, 50, 440, 150);
  ListView_SetExtendedListViewStyle(list, LVS_EX_FULLROWSELECT);
  WCHAR *headers[] = {L"Article", L"Description", L"In stock"};
  for (int at = 0; at < 3; at++)
    SendMessageW(list, LVM_INSERTCOLUMN, at, (LPARAM) & (LVCOLUMN){.mask = LVCF_TEXT | LVCF_WIDTH, .cx = 140, .pszText = headers[at]});
  for (int row = 0; row < ARRAYSIZE(articles); row++) {
    SendMessageW(list, LVM_INSERTITEM, 0, (LPARAM) & (LVITEM){.iItem = row});
    for (int at = 0; at < 3; at++) ListView_SetItemText(list, row, at, (WCHAR *)articles[row][at]);
  }
  add(0, 0, WC_STATIC, L"Quantity:", 0, 24, 218, 70, 18);
  add(0, QUANTITY, WC_EDIT, L"", WS_TABSTOP | ES_AUTOHSCROLL, 100, 214, 150, 23);
  add(0, 0, WC_STATIC, L"Unit:", 0, 24, 252, 70, 18);
  HWND combo = add(0, UNIT, WC_COMBOBOX, L"", CBS_DROPDOWNLIST | WS_TABSTOP, 100, 248, 150, 120);
  for (int at = 0; at < ARRAYSIZE(units); at++) SendMessageW(combo, CB_ADDSTRING, 0, (LPARAM)units[at]);
  SendMessageW(combo, CB_SETCURSEL, 0, 0);

  HWND tree = add(1, PLACES, WC_TREEVIEW, L"", TVS_HASBUTTONS | TVS_HASLINES | TVS_LINESATROOT | TVS_SHOWSELALWAYS, 24, 50, 440, 150);
  for (int at = 0; at < ARRAYSIZE(places); at++) {
    TVINSERTSTRUCT node = {at % 3 ? nodes[at - at % 3] : TVI_ROOT, TVI_LAST, .item = {.mask = TVIF_TEXT, .pszText = (WCHAR *)places[at]}};
    nodes[at] = TreeView_InsertItem(tree, &node);
  }
  add(1, ATTACH, WC_BUTTON, L"Attach...", WS_TABSTOP, 24, 214, 90, 26);
  add(1, ATTACHED, WC_STATIC, L"", 0, 126, 219, 300, 18);

  add(-1, SAVE, WC_BUTTON, L"Save", WS_TABSTOP, 388, 300, 90, 26);
  add(-1, STATUS, WC_STATIC, L"", 0, 12, 305, 340, 18);
  HWND tabs = add(-1, TABS, WC_TABCONTROL, L"", WS_CLIPSIBLINGS, 10, 10, 468, 280);
  WCHAR *titles[] = {L"Goods", L"Storage"};
  for (int at = 0; at < 2; at++) SendMessageW(tabs, TCM_INSERTITEM, at, (LPARAM) & (TCITEM){.mask = TCIF_TEXT, .pszText = titles[at]});
  showPage(0);
}

static FILE *openFile(const char *name, const char *mode) {
  char path[MAX_PATH];
  snprintf(path, MAX_PATH, "%s\\%s", __argv[1], name);
  return fopen(path, mode);
}

static void place(FILE *out, const WCHAR *name, HWND control, RECT *part) {
  RECT box = part ? *part : (RECT){0};
  if (!part) GetClientRect(control, &box);
  MapWindowPoints(control, NULL, (POINT *)&box, 2);
  fprintf(out, "%ls\t%ld\t%ld\n", name, (box.left + box.right) / 2, (box.top + box.bottom) / 2);
}

// For the scripted person who demonstrates.
static void CALLBACK writeLayout(HWND to, UINT message, UINT_PTR id, DWORD time) {
  FILE *out = openFile("layout", "wb");
  RECT box;
  const WCHAR *names[] = {L"quantity", L"unit", L"attach", L"save"};
  int ids[] = {QUANTITY, UNIT, ATTACH, SAVE};
  for (int at = 0; at < 4; at++) place(out, names[at], ITEM(ids[at]), NULL);
  if (TabCtrl_GetItemRect(ITEM(TABS), 1, &box)) place(out, L"Storage", ITEM(TABS), &box);
  for (int at = 0; at < ARRAYSIZE(articles); at++)
    if (ListView_GetItemRect(ITEM(ARTICLES), at, &box, LVIR_LABEL)) box.right = box.left + 50, place(out, articles[at][0], ITEM(ARTICLES), &box);
  for (int at = 0; at < ARRAYSIZE(places); at++) {
    if (!TreeView_GetItemRect(ITEM(PLACES), nodes[at], &box, TRUE)) continue;
    place(out, places[at], ITEM(PLACES), &box);
    box.right = box.left, box.left -= 22;
    if (at == 3) place(out, L"expander", ITEM(PLACES), &box);
  }
  COMBOBOXINFO combo = {sizeof combo};
  GetComboBoxInfo(ITEM(UNIT), &combo);
  for (int at = 0; at < ARRAYSIZE(units) && IsWindowVisible(combo.hwndList); at++)
    SendMessageW(combo.hwndList, LB_GETITEMRECT, at, (LPARAM)&box), place(out, units[at], combo.hwndList, &box);
  HWND dialog = FindWindowW(L"#32770", NULL);
  if (dialog && IsWindowVisible(dialog)) place(out, L"open", GetDlgItem(dialog, IDOK), NULL);
  fclose(out);
}

static void attach(void) {
  WCHAR path[MAX_PATH] = L"", folder[MAX_PATH];
  swprintf(folder, MAX_PATH, L"%hs\\notes", __argv[1]);
  OPENFILENAMEW request = {sizeof request, window, .lpstrFile = path, .nMaxFile = MAX_PATH, .lpstrInitialDir = folder,
                           .lpstrFilter = L"Delivery notes\0*.txt\0", .Flags = OFN_FILEMUSTEXIST};
  if (GetOpenFileNameW(&request)) SetDlgItemTextW(window, ATTACHED, path + request.nFileOffset);
}

static void save(void) {
  WCHAR quantity[64], unit[64], attached[MAX_PATH], status[64];
  const WCHAR *where = L"";
  int row = ListView_GetNextItem(ITEM(ARTICLES), -1, LVNI_SELECTED);
  GetDlgItemTextW(window, QUANTITY, quantity, 64), GetDlgItemTextW(window, UNIT, unit, 64);
  GetDlgItemTextW(window, ATTACHED, attached, MAX_PATH);
  for (int at = 0; at < ARRAYSIZE(places); at++)
    if (TreeView_GetSelection(ITEM(PLACES)) == nodes[at]) where = places[at];
  Sleep(busyMs);
  FILE *out = openFile("record", "ab");
  fprintf(out, "%ls|%ls|%ls|%ls|%ls\n", row < 0 ? L"" : articles[row][0], quantity, unit, where, attached);
  fclose(out);
  swprintf(status, 64, L"Booking %d saved", 5200 + ++bookings);
  SetDlgItemTextW(window, STATUS, status);
  SetDlgItemTextW(window, QUANTITY, L""), SetDlgItemTextW(window, ATTACHED, L"");
  TreeView_SelectItem(ITEM(PLACES), NULL), TreeView_Expand(ITEM(PLACES), nodes[3], TVE_COLLAPSE);
  TabCtrl_SetCurSel(ITEM(TABS), 0), showPage(0);
}

static LRESULT CALLBACK answer(HWND to, UINT message, WPARAM word, LPARAM number) {
  if (message == WM_NOTIFY && ((NMHDR *)number)->code == TCN_SELCHANGE) showPage(TabCtrl_GetCurSel(ITEM(TABS)));
  if (message == WM_COMMAND && word == MAKEWPARAM(QUANTITY, EN_SETFOCUS)) SetDlgItemTextW(window, STATUS, L"");
  if (message == WM_COMMAND && word == ATTACH) attach();
  if (message == WM_COMMAND && word == SAVE) save();
  if (message == WM_DESTROY) PostQuitMessage(0);
  return DefWindowProcW(to, message, word, number);
}

int main(int count, char **args) {
  busyMs = atoi(args[4]);
  InitCommonControls();
  font = CreateFontW(-12, 0, 0, 0, FW_NORMAL, 0, 0, 0, 0, 0, 0, DEFAULT_QUALITY, 0, L"Tahoma");
  RegisterClassW(&(WNDCLASSW){.lpfnWndProc = answer, .lpszClassName = L"Stock", .hCursor = LoadCursorW(NULL, IDC_ARROW),
                              .hbrBackground = (HBRUSH)(COLOR_BTNFACE + 1)});
  window = CreateWindowW(L"Stock", L"Stock booking", WS_OVERLAPPEDWINDOW, atoi(args[2]), atoi(args[3]), 500, 375, NULL, NULL, NULL, NULL);
  build();
  ShowWindow(window, SW_SHOWNORMAL);
  SetTimer(window, 1, 100, writeLayout);
  for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
    if (!IsDialogMessageW(window, &message)) TranslateMessage(&message), DispatchMessageW(&message);
}
