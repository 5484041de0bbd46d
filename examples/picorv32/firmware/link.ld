/* One image for both cores, at the start of ram0. start.S puts the stacks at the end. */
ENTRY(start)

SECTIONS {
    .image 0 : { *(.start) *(.text*) *(.rodata* .srodata*) *(.data* .sdata* .sbss* .bss*) . = ALIGN(4); }
    ASSERT(. <= stacks, "the program does not fit in ram0")
    /DISCARD/ : { *(.eh_frame* .note*) }
}
