//go:build !purego

#include "textflag.h"

// The NEON twins of the functions in unicorn.go, which says what they compute. As always in Go's
// assembly, the result is the last operand, and SUB a, b, c is c = b - a. Fn and Vn are one register.

// Eight 32-bit lanes are a pair of vectors. These macros work on such a pair, x0 and x1.
#define PLUS(y0, y1, x0, x1)  VADD y0.S4, x0.S4, x0.S4; VADD y1.S4, x1.S4, x1.S4
#define MINUS(y0, y1, x0, x1) VSUB y0.S4, x0.S4, x0.S4; VSUB y1.S4, x1.S4, x1.S4

// With VSUB, FOLD takes x from [0, 2·bound) to [0, bound). With VADD, it does so from [-bound, bound).
#define FOLD(op, bound, x0, x1) \
	op    bound.S4, x0.S4, V24.S4; \
	op    bound.S4, x1.S4, V25.S4; \
	VUMIN V24.S4, x0.S4, x0.S4;    \
	VUMIN V25.S4, x1.S4, x1.S4

// With VTBL, these indices spread each of eight bytes over a 32-bit lane.
DATA spread32<>+0(SB)/8, $0x0101010100000000
DATA spread32<>+8(SB)/8, $0x0303030302020202
DATA spread32<>+16(SB)/8, $0x0505050504040404
DATA spread32<>+24(SB)/8, $0x0707070706060606
GLOBL spread32<>(SB), RODATA|NOPTR, $32

TEXT ·unicornRowsNEON(SB), NOSPLIT, $0-173
	MOVWU modulus+168(FP), R0
	VDUP  R0, V31.S4              // V31: the modulus
	VADD  V31.S4, V31.S4, V30.S4  // V30: twice that
	MOVBU letter+172(FP), R0
	VDUP  R0, V29.B16             // V29: the letter
	MOVD  $spread32<>(SB), R0
	VLD1  (R0), [V27.B16, V28.B16]

	MOVD counts_base+0(FP), R0    // R0: the cells to write
	MOVD cells_base+24(FP), R1
	MOVD rowTerms_base+48(FP), R2
	MOVD rowTerms_len+56(FP), R3
	MOVD rowSums_base+72(FP), R4
	MOVD colTerms_len+104(FP), R5
	LSL  $2, R5                   // R5: the bytes in a row
	MOVD ring_base+144(FP), R6
	MOVD ZR, R7                   // R7: the row

	// These five run through the whole plane, ahead of R0.
	ADD R5, R0, R9                // R9: the cell below
	SUB $4, R9, R8                // R8, R10: those beside it
	ADD $4, R9, R10
	ADD R5, R9, R12
	SUB $8, R12, R11              // R11, R12: the far cells below
	ADD $8, R12

row:
	VLD1R.P 4(R2), [V26.S4]       // V26: the row's term
	AND     $1, R7, R13
	EOR     $1, R13, R14
	AND     $3, R7, R15
	ADD     $2, R15
	MADD    R5, R6, R13, R13      // R13: near for the row above, in ring row r%2
	MADD    R5, R6, R14, R14      // R14: near for this row, in ring row (r+1)%2
	MADD    R5, R6, R15, R15      // R15: far for two rows above, in ring row 2 + r%4
	MOVD    colTerms_base+96(FP), R16
	MOVD    colSums_base+120(FP), R17
	MOVD    R5, R19
	VEOR    V22.B16, V22.B16, V22.B16 // V22, V23: the row's sum, in 64-bit lanes
	VEOR    V23.B16, V23.B16, V23.B16

column:
	// V0, V1: near for the row below.
	FLDPQ.P 32(R8), (F0, F1)
	FLDPQ.P 32(R9), (F2, F3)
	FLDPQ.P 32(R10), (F4, F5)
	PLUS(V26, V26, V0, V1)
	PLUS(V4, V5, V2, V3)
	PLUS(V2, V3, V0, V1)
	FOLD(VSUB, V30, V0, V1)
	FOLD(VSUB, V31, V0, V1)

	// V6, V7: far for two rows below.
	FLDPQ.P 32(R11), (F6, F7)
	FLDPQ.P 32(R12), (F8, F9)
	PLUS(V8, V9, V6, V7)
	FOLD(VSUB, V31, V6, V7)

	// V10, V11: the counts. The ring swaps its oldest rows for the new ones.
	FLDPQ   (R13), (F10, F11)
	FLDPQ.P 32(R14), (F12, F13)
	FLDPQ.P 32(R16), (F14, F15)
	FLDPQ   (R15), (F16, F17)
	FSTPQ.P (F0, F1), 32(R13)
	FSTPQ.P (F6, F7), 32(R15)
	PLUS(V12, V13, V10, V11)
	PLUS(V14, V15, V10, V11)
	PLUS(V0, V1, V10, V11)
	PLUS(V6, V7, V16, V17)
	FOLD(VSUB, V30, V10, V11)
	MINUS(V16, V17, V10, V11)
	FOLD(VADD, V30, V10, V11)
	FOLD(VSUB, V31, V10, V11)

	// Keep those whose cell is the letter.
	FMOVD.P 8(R1), F18
	VCMEQ   V29.B16, V18.B16, V18.B16
	VTBL    V28.B16, [V18.B16], V19.B16
	VTBL    V27.B16, [V18.B16], V18.B16
	VAND    V18.B16, V10.B16, V10.B16
	VAND    V19.B16, V11.B16, V11.B16
	FSTPQ.P (F10, F11), 32(R0)

	// Add them to the sums of their columns and of their row.
	FLDPQ   (R17), (F20, F21)
	PLUS(V10, V11, V20, V21)
	FOLD(VSUB, V31, V20, V21)
	FSTPQ.P (F20, F21), 32(R17)
	VADD    V11.S4, V10.S4, V10.S4
	VUADDW  V10.S2, V22.D2, V22.D2
	VUADDW2 V10.S4, V23.D2, V23.D2
	SUBS    $32, R19
	BNE     column

	VADD    V23.D2, V22.D2, V22.D2
	VADDP   V22.D2, V22.D2, V22.D2
	FMOVD.P F22, 8(R4)
	ADD     $1, R7
	CMP     R3, R7
	BLT     row
	RET

// unicornCellsNEON is scalar, since its loads are scattered. It beats its Go twin by checking no
// bounds, and by loading two neighbours at once.
TEXT ·unicornCellsNEON(SB), NOSPLIT, $0-192
	MOVD fresh_base+0(FP), R0
	MOVD places_base+24(FP), R1
	MOVD places_len+32(FP), R2
	MOVD rowTerms_base+72(FP), R3
	MOVD colTerms_base+96(FP), R4
	MOVD colTerms_len+104(FP), R5 // R5: the stride
	MOVD rowEnds_base+120(FP), R6
	MOVD colSums_base+144(FP), R7
	MOVD total+168(FP), R8
	MOVD modulus+176(FP), R9
	MOVD $-1, R11
	UDIV R5, R11, R10             // R10, R11: inverses of the stride and the modulus, as in package divisor
	ADD  $1, R10
	UDIV R9, R11, R11
	MOVD counts_base+48(FP), R12
	SUB  R5<<3, R12               // R12: two rows above the plane
	CBZ  R2, done

cell:
	MOVWU.P 4(R1), R13
	UMULH   R10, R13, R14         // R14: the row
	MSUB    R5, R13, R14, R15     // R15: the column

	// Go down the five rows around the cell. Four remainders fit 32 bits, so R17 can add up the
	// box's left and middle columns side by side. R19 is its right column, and R16 the far cells.
	ADD   R13<<2, R12, R13
	MOVWU -8(R13), R16
	MOVWU 8(R13), R20
	ADD   R5<<2, R13
	MOVD  -4(R13), R17
	MOVWU 4(R13), R19
	ADD   R5<<2, R13
	MOVD  -4(R13), R21
	MOVWU 4(R13), R22
	ADD   R5<<2, R13
	MOVD  -4(R13), R23
	MOVWU 4(R13), R24
	ADD   R20, R16
	ADD   R21, R17
	ADD   R22, R19
	ADD   R23, R17
	ADD   R24, R19
	ADD   R5<<2, R13
	MOVWU -8(R13), R20
	MOVWU 8(R13), R21
	ADD   R20, R16
	ADD   R21, R16

	// R19: the count, from those, the three row terms and the column term.
	ADD   R14<<2, R3, R13
	LDPW  -8(R13), (R20, R21)
	MOVWU (R13), R22
	MOVWU (R4)(R15<<2), R23
	ADD   R21, R20
	ADD   R23, R22
	ADD   R17>>32, R19
	ADD   R17.UXTW, R20
	ADD   R9<<2, R22
	SUB   R16, R19
	ADD   R22, R20
	ADD   R20, R19
	UMULH R11, R19, R20
	MSUB  R9, R19, R20, R19
	SUBS  R9, R19, R20
	CSEL  HS, R20, R19, R19

	MOVW.P R19, 4(R0)
	MOVD   (R7)(R15<<3), R20
	ADD    R19, R20
	MOVD   R20, (R7)(R15<<3)
	ADD    R19, R8
	MOVD   R8, (R6)(R14<<3)
	SUBS   $1, R2
	BNE    cell

done:
	MOVD R8, ret+184(FP)
	RET
