# A small window that shows a voucher or takes one, and prints what it does. It answers where its controls are.
lassign $argv title voucher
wm title . $title
option add *Font {{Liberation Sans} -14}
proc field {name label y} {
  place [label .${name}Label -text $label] -x 20 -y $y
  place [entry .$name] -x 150 -y $y -width 180 -height 26
}
if {$voucher ne ""} {
  wm geometry . 420x300+80+120
  field voucher Voucher 30
  .voucher insert 0 $voucher
  place [listbox .months -selectmode extended -exportselection 0] -x 20 -y 90 -width 200 -height 140
  .months insert end January February March April
} else {
  wm geometry . 420x300+700+120
  field reference Reference 30
  field amount Amount 70
  place [button .post -text Post -command {
    if {[.amount get] eq ""} {
      tk_messageBox -icon error -title Error -message "Amount is required."
    } else {
      puts "posted [.reference get] [.amount get]"
      .state configure -text "Entry [.reference get] was posted"
    }
  }] -x 150 -y 120
  place [label .state] -x 20 -y 200
}
fconfigure stdout -buffering line
fileevent stdin readable {
  if {[gets stdin name] < 0} exit
  update idletasks
  if {[winfo exists $name]} {
    puts "answer [winfo rootx $name] [winfo rooty $name] [winfo width $name] [winfo height $name]"
  } else {
    puts "answer 0 0 0 0"
  }
}
