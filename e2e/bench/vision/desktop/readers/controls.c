/* Prints the foreground window's controls for each line on stdin. Lists, trees, tabs and menus answer only inside
   their own process, so this is built twice: as a program, and as the hook that does the asking there. */
#define UNICODE
#include <windows.h>
#include <commctrl.h>
#include <stdio.h>

#define ANSWER "C:\\controls.txt"
#define ASK RegisterWindowMessage(L"ListControls")
#define LONGEST 400

#ifdef HOOK
static FILE *out;

static void words(const WCHAR *text, BOOL mnemonics) {
  char bytes[LONGEST * 3] = "";
  WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof bytes, NULL, NULL);
  fputc('\t', out);
  for (char *at = bytes; *at; at++) {
    if (mnemonics && *at == '&' && !*++at) break;
    fputc((unsigned char)*at < ' ' ? ' ' : *at, out);
  }
}

static void say(const char *role, RECT box, const char *flags, const WCHAR *label, const WCHAR *value) {
  fprintf(out, "%s\t%ld\t%ld\t%ld\t%ld\t%s", role, box.left, box.top, box.right - box.left, box.bottom - box.top, flags);
  words(label, TRUE);
  if (value) words(value, FALSE);
  fputc('\n', out);
}

static void part(HWND owner, const char *role, RECT whole, const WCHAR *label, const WCHAR *value) {
  RECT client, box;
  GetClientRect(owner, &client);
  if (!IntersectRect(&box, &whole, &client)) return;
  BOOL cut = !EqualRect(&box, &whole);
  MapWindowPoints(owner, NULL, (POINT *)&box, 2);
  say(role, box, cut ? "truncated" : "", label, value);
}

static RECT caption(HWND group, RECT box, const WCHAR *text) {
  HDC surface = CreateCompatibleDC(NULL);
  SelectObject(surface, (HFONT)SendMessage(group, WM_GETFONT, 0, 0));
  DrawText(surface, text, -1, &box, DT_CALCRECT | DT_SINGLELINE);
  DeleteDC(surface);
  OffsetRect(&box, 8, 0);
  InflateRect(&box, 1, 0);
  return box;
}

static void listView(HWND list, RECT box) {
  WCHAR text[LONGEST];
  HWND header = ListView_GetHeader(list);
  int columns = header && IsWindowVisible(header) ? Header_GetItemCount(header) : 0;
  say(columns ? "table" : "list", box, "", L"", NULL);
  for (int column = 0; column < columns; column++) {
    HDITEM item = {.mask = HDI_TEXT, .pszText = text, .cchTextMax = LONGEST};
    Header_GetItem(header, column, &item);
    Header_GetItemRect(header, column, &box);
    part(header, "header", box, text, NULL);
  }
  for (int row = 0; row < ListView_GetItemCount(list); row++)
    for (int column = 0; column < max(columns, 1); column++) {
      text[0] = 0;
      ListView_GetItemText(list, row, column, text, LONGEST);
      ListView_GetSubItemRect(list, row, column, LVIR_LABEL, &box);
      if (!columns) ListView_GetItemRect(list, row, &box, LVIR_BOUNDS);
      part(list, columns ? "cell" : "list-item", box, columns ? L"" : text, columns ? text : NULL);
    }
}

static void visit(HWND window) {
  WCHAR kind[64], text[LONGEST] = L"";
  RECT box;
  char flags[64];
  if (!IsWindowVisible(window)) return;
  GetClassName(window, kind, 64);
  GetWindowText(window, text, LONGEST);
  GetWindowRect(window, &box);
  LONG style = GetWindowLong(window, GWL_STYLE);
  strcpy(flags, IsWindowEnabled(window) ? "" : "disabled");
#define IS(name) !lstrcmpi(kind, name)
  if (IS(L"Button")) {
    int type = style & BS_TYPEMASK, mark = SendMessage(window, BM_GETCHECK, 0, 0);
    strcat(flags, mark == BST_CHECKED ? " checked" : mark ? " mixed" : "");
    if (type == BS_GROUPBOX) box = caption(window, box, text);
    say(type == BS_GROUPBOX ? "text" : type <= BS_DEFPUSHBUTTON || type == BS_OWNERDRAW || style & BS_PUSHLIKE ? "button"
        : type == BS_RADIOBUTTON || type == BS_AUTORADIOBUTTON ? "radio" : "checkbox", box, flags, text, NULL);
  } else if (IS(L"Static")) {
    if ((style & SS_TYPEMASK) != SS_ICON && (style & SS_TYPEMASK) != SS_BITMAP) say("text", box, flags, text, NULL);
  } else if (IS(L"Edit")) {
    if (style & ES_PASSWORD) strcat(flags, " password");
    if (style & ES_READONLY && !(GetWindowLong(window, GWL_EXSTYLE) & WS_EX_CLIENTEDGE)) say("text", box, flags, text, NULL);
    else say(style & ES_MULTILINE ? "text-area" : "field", box, flags, L"", style & ES_MULTILINE ? NULL : text);
  } else if (IS(L"RichEdit20W") || IS(L"RichEdit20A") || IS(L"RichEdit50W")) {
    say("text-area", box, flags, L"", NULL);
  } else if (IS(L"ComboBox") && (style & CBS_DROPDOWNLIST) != CBS_SIMPLE) {
    say("dropdown", box, flags, L"", style & (CBS_OWNERDRAWFIXED | CBS_OWNERDRAWVARIABLE) ? NULL : text);
  } else if (IS(L"ListBox") || IS(L"ComboLBox")) {
    say("list", box, flags, L"", NULL);
    BOOL worded = style & LBS_HASSTRINGS || !(style & (LBS_OWNERDRAWFIXED | LBS_OWNERDRAWVARIABLE));
    for (int i = 0; i < SendMessage(window, LB_GETCOUNT, 0, 0); i++) {
      text[0] = 0;
      if (worded && SendMessage(window, LB_GETTEXTLEN, i, 0) < LONGEST) SendMessage(window, LB_GETTEXT, i, (LPARAM)text);
      SendMessage(window, LB_GETITEMRECT, i, (LPARAM)&box);
      part(window, "list-item", box, text, NULL);
    }
  } else if (IS(WC_LISTVIEW)) {
    listView(window, box);
  } else if (IS(WC_TREEVIEW)) {
    say("tree", box, flags, L"", NULL);
    for (HTREEITEM node = TreeView_GetFirstVisible(window); node; node = TreeView_GetNextVisible(window, node)) {
      TVITEM item = {.mask = TVIF_TEXT, .hItem = node, .pszText = text, .cchTextMax = LONGEST};
      TreeView_GetItem(window, &item);
      if (TreeView_GetItemRect(window, node, &box, TRUE)) part(window, "tree-node", box, item.pszText, NULL);
    }
  } else {
    for (int i = 0; IS(WC_TABCONTROL) && i < TabCtrl_GetItemCount(window); i++) {
      TCITEM item = {.mask = TCIF_TEXT, .pszText = text, .cchTextMax = LONGEST};
      TabCtrl_GetItem(window, i, &item);
      TabCtrl_GetItemRect(window, i, &box);
      part(window, "tab", box, text, NULL);
    }
    for (int i = 0; IS(TOOLBARCLASSNAME) && i < SendMessage(window, TB_BUTTONCOUNT, 0, 0); i++) {
      TBBUTTON button;
      SendMessage(window, TB_GETBUTTON, i, (LPARAM)&button);
      text[0] = 0;
      SendMessage(window, TB_GETBUTTONTEXT, button.idCommand, (LPARAM)text);
      if (!(button.fsStyle & BTNS_SEP) && SendMessage(window, TB_GETITEMRECT, i, (LPARAM)&box)) part(window, "button", box, text, NULL);
    }
    for (HWND child = GetWindow(window, GW_CHILD); child; child = GetWindow(child, GW_HWNDNEXT)) visit(child);
  }
}

__declspec(dllexport) LRESULT CALLBACK hook(int code, WPARAM own, LPARAM sent) {
  CWPSTRUCT *message = (CWPSTRUCT *)sent;
  if (code == HC_ACTION && message->message == ASK && (out = fopen(ANSWER, "wb"))) {
    HMENU menu = GetMenu(message->hwnd);
    WCHAR text[LONGEST];
    RECT box;
    for (int i = 0; i < GetMenuItemCount(menu); i++)
      if (GetMenuString(menu, i, text, LONGEST, MF_BYPOSITION) && GetMenuItemRect(message->hwnd, menu, i, &box))
        say("menu-item", box, "", text, NULL);
    visit(message->hwnd);
    fclose(out);
  }
  return CallNextHookEx(NULL, code, own, sent);
}
#else
int main(void) {
  HMODULE library = LoadLibrary(L"controls.dll");
  for (char line[LONGEST * 5]; fgets(line, sizeof line, stdin);) {
    HWND window = GetForegroundWindow();
    DeleteFileA(ANSWER);
    HHOOK hook = SetWindowsHookEx(WH_CALLWNDPROC, (HOOKPROC)GetProcAddress(library, "hook"), library, GetWindowThreadProcessId(window, NULL));
    SendMessage(window, ASK, 0, 0);
    UnhookWindowsHookEx(hook);
    FILE *answer = fopen(ANSWER, "rb");
    while (answer && fgets(line, sizeof line, answer)) fputs(line, stdout);
    if (answer) fclose(answer);
    puts("end");
    fflush(stdout);
  }
}
#endif
