# Runs the Tk program that it is given, and prints the focused window's controls for each line on stdin.
namespace eval controls {
  proc option {w name} { expr {[catch {$w cget -$name} value] ? "" : $value} }
  proc held {name} { expr {[catch {uplevel #0 [list set $name]} value] ? "" : $value} }
  proc say {role x y width height flags args} {
    puts [join [list $role $x $y $width $height $flags {*}[lmap text $args {regsub -all {\s+} $text " "}]] \t]
  }

  proc tabs {w} {
    set spans {}
    for {set x 0} {$x < [winfo width $w]} {incr x} {
      if {[set index [$w identify tab $x 10]] ne ""} { dict lappend spans $index $x }
    }
    set height [expr {[winfo rooty [$w select]] - [winfo rooty $w]}]
    dict for {index xs} $spans {
      say tab [expr {[winfo rootx $w] + [lindex $xs 0]}] [winfo rooty $w] [llength $xs] $height {} [$w tab $index -text]
    }
  }

  proc visit {w} {
    if {![winfo viewable $w]} return
    set box [list [winfo rootx $w] [winfo rooty $w] [winfo width $w] [winfo height $w]]
    set flags [expr {[option $w state] eq "disabled" ? "disabled" : ""}]
    set text [option $w text]
    switch -regexp [winfo class $w] {
      {^T?Label$} { say text {*}$box $flags $text }
      {^T?Button$} { say button {*}$box $flags $text }
      {^T?Checkbutton$} {
        if {[held [option $w variable]] eq [option $w onvalue]} { lappend flags checked }
        say checkbox {*}$box $flags $text
      }
      {^T?Radiobutton$} { say radio {*}$box $flags $text }
      {^T?(Entry|Spinbox)$} { say field {*}$box $flags {} [$w get] }
      {^TCombobox$} { say dropdown {*}$box $flags {} [$w get] }
      {^T?Menubutton$} { say dropdown {*}$box $flags {} $text }
      {^Text$} { say text-area {*}$box $flags {} }
      {^TNotebook$} { tabs $w }
    }
    foreach child [winfo children $w] {
      if {[winfo toplevel $child] eq [winfo toplevel $w]} { visit $child }
    }
  }

  fileevent stdin readable {
    if {[gets stdin] < 0} exit
    if {[focus] ne ""} { controls::visit [winfo toplevel [focus]] }
    puts end
    flush stdout
  }
}
set argv [lassign $argv argv0]
set argc [llength $argv]
source $argv0
