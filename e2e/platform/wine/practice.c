// Stands in for the browser that shows the self-test's practice window, as Wine has none. It keeps the same record.
#define UNICODE
#include <windows.h>
#include <stdio.h>

enum { SUBMIT = 100, STATUS, FIRST_FIELD };

static const char *names[] = {"customer", "quantity", "reference"};
static const WCHAR *labels[] = {L"Customer", L"Quantity", L"Reference"};
static char record[MAX_PATH], values[3][256];

#define NOTE(...) do { FILE *out = fopen(record, "ab"); fprintf(out, __VA_ARGS__); fclose(out); } while (0)

static LRESULT CALLBACK answer(HWND window, UINT message, WPARAM word, LPARAM number) {
  if (message == WM_COMMAND && HIWORD(word) == EN_CHANGE) {
    int at = LOWORD(word) - FIRST_FIELD;
    WCHAR text[64];
    GetWindowTextW((HWND)number, text, 64);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, values[at], 256, NULL, NULL);
    if (*text) NOTE("{\"event\":\"typed\",\"field\":\"%s\",\"value\":\"%s\"}\n", names[at], values[at]);
    SetDlgItemTextW(window, STATUS, L"");
  }
  if (message == WM_COMMAND && word == SUBMIT) {
    NOTE("{\"event\":\"saved\",\"order\":{\"customer\":\"%s\",\"quantity\":\"%s\",\"reference\":\"%s\"}}\n", values[0], values[1], values[2]);
    for (int at = 0; at < 3; at++) SetDlgItemTextW(window, FIRST_FIELD + at, L"");
    SetDlgItemTextW(window, STATUS, L"Order saved");
  }
  if (message == WM_DESTROY) PostQuitMessage(0);
  return DefWindowProcW(window, message, word, number);
}

static void add(HWND window, int id, const WCHAR *class, const WCHAR *text, int x, int y, int width) {
  HWND control = CreateWindowExW(id >= FIRST_FIELD ? WS_EX_CLIENTEDGE : 0, class, text, WS_CHILD | WS_VISIBLE | WS_TABSTOP, x, y,
                                 width, 26, window, (HMENU)(INT_PTR)id, NULL, NULL);
  HFONT font = CreateFontW(-14, 0, 0, 0, FW_NORMAL, 0, 0, 0, 0, 0, 0, ANTIALIASED_QUALITY, 0, L"Liberation Sans");
  SendMessageW(control, WM_SETFONT, (WPARAM)font, FALSE);
}

int main(int count, char **args) {
  snprintf(record, MAX_PATH, "%s\\..\\record.jsonl", strchr(args[2], '=') + 1);
  RegisterClassW(&(WNDCLASSW){.lpfnWndProc = answer, .lpszClassName = L"Practice", .hbrBackground = (HBRUSH)(COLOR_BTNFACE + 1)});
  HWND window = CreateWindowW(L"Practice", L"Order Desk self-test", WS_OVERLAPPEDWINDOW, 500, 300, 460, 280, NULL, NULL, NULL, NULL);
  for (int at = 0; at < 3; at++) {
    add(window, 0, L"STATIC", labels[at], 20, 24 + 40 * at, 80);
    add(window, FIRST_FIELD + at, L"EDIT", L"", 110, 20 + 40 * at, 300);
  }
  add(window, SUBMIT, L"BUTTON", L"Submit", 110, 150, 100);
  add(window, STATUS, L"STATIC", L"", 20, 200, 300);
  ShowWindow(window, SW_SHOWNORMAL);
  NOTE("{\"event\":\"ready\"}\n");
  for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
    if (!IsDialogMessageW(window, &message)) TranslateMessage(&message), DispatchMessageW(&message);
}
