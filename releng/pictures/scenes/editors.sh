# The editors, wizards and dialogs that the tutorial does not show.

import_text() {
  echo "$1" >"$home/changes.lode"
  press alt+f i
  await '^Import Files$'
  write "$home/changes.lode"
  press Return
  confirm '^Import$'
  await_main
}
# The container, the length of the name, and the columns after it.
import_stores() {
  import_text "container $1 { table dw.store_d { dimension column store_id int key column name varchar($2) not null $3 } }"
}

open_sample
deploy
run_plan
click 110 183 2 # Tables
open_object load_products
shoot "$main" workbench

press F9
await '^Run$'
shoot "$window" run
press Escape
await_main

open_object dw.store_d
press alt+shift+r
await '^Rename$'
write shop_d
shoot "$window" rename
press Escape
await_main

import_text 'container retail { table dw.customer_d { dimension column customer_id int key
  column name varchar(80) not null column segment varchar(20) } }'
press F8
await '^Deploy$'
shoot "$window" upgrade
press Escape
await_main

press ctrl+n
confirm '^New$'
await '^New Table$'
write store_history_d
press Tab Down Down Tab Tab
write dw.store_d
press alt+h
write region
shoot "$window" new-table
press Return
await_main
shoot "$main" table-form

open_object stage_web_orders
press alt+Next alt+Next
shoot "$main" task-changes
open_object load_returns
click 850 165
press ctrl+0
shoot "$main" mapping
open_object sales
click 1212 73 2 # Maximizes the editor.
click 106 105 # Zoom to Fit
shoot "$main" star
click 1100 73 2

# A clone and its original change the same column.
import_stores 'outlet extends retail' 60 'column region varchar(20)'
import_stores retail 80 'column region varchar(20) column phone varchar(20)'
press alt+w v
click 145 73 # Clones
click 198 339 # Merge
click 600 180
shoot "$main" release
