read_liberty ../cells.lib
set_cmd_units -time ns -capacitance pF
{%- for source in sources %}
read_verilog {= source =}
{%- endfor %}
link_design {= top =}
create_clock -name clock -period 0 [get_ports {= clock =}]
foreach port [all_inputs] {
  if {[get_full_name $port] ne "{= clock =}"} { set_input_delay 0 -clock clock $port }
}
set_output_delay 0 -clock clock [all_outputs]
set_load 0.02 [all_outputs]
report_checks -path_delay max -digits 3 -fields {fanout}
