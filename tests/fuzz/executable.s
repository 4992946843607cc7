# The least that looks like GHC's output: an exported function, a private thunk and the build's facts.
	.file 1 "Main.hs"
	.text
	.globl _start, Main_zdwgo_info, base_GHCziBase_zpzp_info
_start:
	.quad 0, 14
Main_zdwgo_info:
	.loc 1 3 1
	.fill 16, 1, 0x90
	.size Main_zdwgo_info, 16
	.quad 1, 15
	.loc 1 5 7
	.fill 16, 1, 0x90
	.quad 0, 21
base_GHCziBase_zpzp_info:
	ret
	.section .rodata
	.asciz "GHC RTS", "YES", "GHC version", "9.6.7", "RTS way", "rts_thr", "text-2.0.2:Data.Text.Text"
