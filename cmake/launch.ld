/* Gathers the code and constants that a launch uses, for the static build.

   The kernel maps a program 64 KiB at a time, and each such fault costs a launch several
   microseconds. In the linker's usual order, the little that a launch runs is spread over all of
   the program. A name that matches nothing is harmless, and one that is missing costs one fault.
   The benchmark's FAULTS column shows the effect, and `perf record -e page-faults -c 1 -d` names
   what is missing. */

/* The first pattern that fits a section takes it, so what is rare is set aside first. */
SECTIONS {
  .text.rare : {
    *(.text.unlikely .text.unlikely.*)
    EXCLUDE_FILE(*:utf8_codecvt_facet.o) *(.text._Z*program_options*)
    *(.text._Z*spdlog* .text._Z*3fmt* .text._Z*nlohmann*)
    *(.text._ZSt??__*merge*I* .text._ZSt??__*sort*I* .text._ZSt??__*heapI* .text._Z*__rotate*)
    *(.text._Z*Speller* .text._Z*image_of*)
  }
} INSERT AFTER .text;

SECTIONS {
  .text.launch : {
    /* The C library's start-up */
    *libc.a:libc-*.o(.text) *libc.a:libc_early_init.o(.text) *libc.a:init-*.o(.text)
    *libc.a:dl-debug.o(.text) *libc.a:dl-early_allocate.o(.text) *libc.a:dl-find_object.o(.text)
    *libc.a:dl-load.o(.text) *libc.a:dl-lookup.o(.text) *libc.a:dl-object.o(.text)
    *libc.a:dl-origin.o(.text) *libc.a:dl-reloc.o(.text) *libc.a:dl-setup_hash.o(.text)
    *libc.a:dl-support.o(.text) *libc.a:dl-tls*.o(.text) *libc.a:dl-tunables.o(.text)
    *libc.a:cleanup_compat.o(.text) *libc.a:ctype-info.o(.text) *libc.a:cxa_atexit.o(.text)
    *libc.a:elision-conf.o(.text) *libc.a:errno-loc.o(.text) *libc.a:malloc.o(.text)
    *libc.a:pthread_mutex_*.o(.text) *libc.a:pthread_once.o(.text) *libc.a:*jmp.o(.text)
    *libc.a:getauxval.o(.text) *libc.a:getenv.o(.text) *libc.a:getpagesize.o(.text)
    *:unwind-dw2-fde-dip.o(.text)

    /* The string functions' selectors, which all run at start-up, and their versions for x86-64 */
    *libc.a:*mem???.o(.text) *libc.a:mempcpy.o(.text) *libc.a:memmove.o(.text)
    *libc.a:memrchr.o(.text) *libc.a:st????.o(.text) *libc.a:st?n*[nepy].o(.text)
    *libc.a:str*case*_l.o(.text) *libc.a:str*cmp.o(.text) *libc.a:strchrnul.o(.text)
    *libc.a:strcspn.o(.text) *libc.a:strpbrk.o(.text) *libc.a:strrchr.o(.text)
    *libc.a:strtoul*.o(.text) *libc.a:wcs???.o(.text) *libc.a:wcsnlen.o(.text)
    *libm*.a:s_ceil.o(.text) *libc.a:*mem*-evex.o(.text*) *libc.a:*mem*-avx2.o(.text*)
    *libc.a:mem*-movbe.o(.text*) *libc.a:mem*-[ae]v*-erms.o(.text*) *libc.a:strcspn-sse4.o(.text*)
    *libc.a:str*chr-evex.o(.text*) *libc.a:strlen-evex.o(.text*) *libc.a:str*cmp-evex.o(.text*)
    *libc.a:str*chr-avx2.o(.text*) *libc.a:strlen-avx2.o(.text*) *libc.a:str*cmp-avx2.o(.text*)

    /* System calls */
    *libc.a:*brk.o(.text) *libc.a:close.o(.text) *libc.a:execv*.o(.text) *libc.a:getr*.o(.text)
    *libc.a:mprotect.o(.text) *libc.a:open64.o(.text) *libc.a:pread64.o(.text) *libc.a:read.o(.text)
    *libc.a:readlink.o(.text) *libc.a:*stat*64.o(.text) *libc.a:write.o(.text)

    /* The end of `amca env` */
    *libc.a:*exit.o(.text) *libc.a:genops.o(.text) *libstdc++.a:system_error.o(.text.*)
    *libstdc++.a:*ios_failure.o(.text.*constant_init*)

    /* Boost's paths, and the locale facet that Boost.Program_options makes at start-up */
    *libboost_filesystem.a:path.o(.text) *libboost_filesystem.a:operations.o(.text)
    *:utf8_codecvt_facet.o(.text*) *:value_semantic.o(.text) *libc.a:newlocale.o(.text)
    *libstdc++.a:c++locale.o(.text.*) *libstdc++.a:codecvt.o(.text.*) *libstdc++.a:locale.o(.text.*)

    /* The C++ library's containers */
    *libstdc++.a:eh_alloc.o(.text.*) *libstdc++.a:guard.o(.text.*) *libstdc++.a:hash*.o(.text.*)
    *libstdc++.a:del_op*.o(.text.*) *libstdc++.a:new_op*.o(.text.*)
    *libstdc++.a:string-inst.o(.text.*) *libstdc++.a:tree.o(.text.*)

    /* Static constructors, and amca itself */
    *(.text.startup .text.startup.*)
    EXCLUDE_FILE(*libc.a:* *libm*.a:* *libstdc++.a:* *libboost*.a:* *libgcc*.a:*) *(.text .text.*)
  }
} INSERT AFTER .plt;

/* Start-up also reads the first word of .eh_frame, which follows. */
SECTIONS {
  .rodata.rare : {
    *(.rodata._ZT*program_options* .rodata._ZT*spdlog* .rodata._ZT*nlohmann* .rodata._Z[TZ]*3fmt*)
  }
  .rodata.launch : {
    *libc.a:*stat*64.o(.rodata*) *libc.a:libc-start.o(.rodata*) *libc.a:dl-*.o(.rodata*)
    *libc.a:malloc.o(.rodata*) *libc.a:strtoul_l.o(.rodata*) *libc.a:*locale*.o(.rodata*)
    *libstdc++.a:locale.o(.rodata*) *libstdc++.a:hash*.o(.rodata*) *:unwind-dw2-fde-dip.o(.rodata*)
    EXCLUDE_FILE(*libc.a:* *libm*.a:* *libstdc++.a:* *libgcc*.a:*) *(.rodata .rodata.*)
  }
} INSERT AFTER .rodata;

SECTIONS {
  .bss.rare : { *libc.a:pthread_keys.o(.bss) *libstdc++.a:*locale_init.o(.bss.*) }
} INSERT AFTER .bss;
