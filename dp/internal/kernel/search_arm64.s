//go:build !purego

#include "textflag.h"

// The NEON twins of find (search.go), and of probeCross and transpose (cross.go).
//
// NEON has no instruction that gathers a comparison into a mask. So each byte that matches keeps
// only its own bit of eight, and VADDP, which adds neighbours, sums those up in three rounds.

// MATCH leaves its own bit in each byte of x that is the letter. V31 is the letter, and V30 the bits.
#define MATCH(x) VCMEQ V31.B16, x.B16, x.B16; VAND V30.B16, x.B16, x.B16
#define OWN_BITS $0x8040201008040201

// COUNT_BITS adds the number of bits in V0's low half to n.
#define COUNT_BITS(n) VCNT V0.B8, V1.B8; VUADDLV V1.B8, V1; FMOVD F1, R21; ADD R21, n

// FOUND writes the place of R5's highest bit, and clears that bit. R20 is the highest bit of all.
#define FOUND(offset) \
	CLZ  R5, R7;       \
	LSR  R7, R20, R21; \
	BIC  R21, R5;      \
	ADD  R3, R7;       \
	MOVW R7, offset(R8)

TEXT ·findNEON(SB), NOSPLIT, $0-64
	MOVD  found_base+0(FP), R0
	MOVD  cells_base+24(FP), R1
	MOVD  cells_len+32(FP), R2
	MOVWU first+48(FP), R3
	MOVBU letter+52(FP), R4
	VDUP  R4, V31.B16
	MOVD  OWN_BITS, R4
	VDUP  R4, V30.D2
	MOVD  $(1<<63), R20
	MOVD  ZR, R4                  // R4: how many are found
	CBZ   R2, done

block:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	MATCH(V0)
	MATCH(V1)
	MATCH(V2)
	MATCH(V3)
	VADDP  V1.B16, V0.B16, V0.B16
	VADDP  V3.B16, V2.B16, V2.B16
	VADDP  V2.B16, V0.B16, V0.B16
	VADDP  V0.B16, V0.B16, V0.B16
	FMOVD  F0, R5
	RBIT   R5, R5                 // R5: the hits, with the first cell highest
	ADD    R4<<2, R0, R8
	COUNT_BITS(R4)

hits:
	// Writing six places, there or not, makes the branch predictable for a rare letter.
	FOUND(0)
	FOUND(4)
	FOUND(8)
	FOUND(12)
	FOUND(16)
	FOUND(20)
	ADD  $24, R8
	CBNZ R5, hits
	ADD  $64, R3
	SUBS $64, R2
	BNE  block

done:
	MOVD R4, ret+56(FP)
	RET

// MOVE writes the move by the next lane of R12. With no lane left, it reads the spare offset.
#define MOVE(offset) \
	CLZW R12, R13;          \
	LSR  R13, R20, R21;     \
	BIC  R21, R12;          \
	MOVW (R3)(R13<<2), R13; \
	ADD  R10, R13;          \
	MOVD R13, offset(R14)

TEXT ·probeCrossNEON(SB), NOSPLIT, $0-152
	MOVD  moves_base+0(FP), R0
	MOVD  live_base+24(FP), R1
	MOVD  live_len+32(FP), R2
	MOVD  offsets_base+48(FP), R3
	MOVD  cells_base+72(FP), R4
	SUB   $8, R4                  // R4, R5: a cell's line starts eight before it
	MOVD  transposed_base+96(FP), R5
	ADD   $(16-8), R5             // the transposed grid starts after Slack
	MOVD  stride+120(FP), R8
	MOVD  height+128(FP), R6
	MOVD  $-1, R7
	UDIV  R8, R7
	ADD   $1, R7                  // R7: the inverse of the stride
	MUL   R6, R8
	SUB   $1, R8                  // R8: stride·height - 1
	MOVWU reach+136(FP), R9
	FMOVD R9, F29
	MOVBU letter+140(FP), R9
	VDUP  R9, V31.B16
	MOVD  OWN_BITS, R9
	VDUP  R9, V30.D2
	MOVD  $(1<<31), R20
	MOVD  ZR, R9                  // R9: how many moves are found
	CBZ   R2, done

cell:
	MOVWU.P 4(R1), R10
	UMULH   R7, R10, R11
	MUL     R6, R10, R12
	MSUB    R8, R12, R11, R11     // R11: its transposed place, source·height - row·R8
	ADD     R4, R10, R12
	ADD     R5, R11
	FMOVQ   (R12), F0
	FMOVQ   (R11), F1
	MATCH(V0)
	MATCH(V1)
	VADDP   V1.B16, V0.B16, V0.B16
	VADDP   V0.B16, V0.B16, V0.B16
	VADDP   V0.B16, V0.B16, V0.B16
	VAND    V29.B8, V0.B8, V0.B8
	FMOVD   F0, R12
	RBITW   R12, R12              // R12: the hits, with lane 0 highest
	ORR     R10<<32, R10
	ADD     R9<<3, R0, R14
	COUNT_BITS(R9)

hits:
	// Most cells have few hits. Writing three, there or not, makes the branch predictable.
	MOVE(0)
	MOVE(8)
	MOVE(16)
	ADD  $24, R14
	CBNZ R12, hits
	SUBS $1, R2
	BNE  cell

done:
	MOVD R9, ret+144(FP)
	RET

#define LOAD_ROWS(a, b)  VLD1.P (R7)(R2), [a.B8]; VLD1.P (R7)(R2), [b.B8]; VZIP1 b.B16, a.B16, a.B16
#define STORE_COLUMNS(x) VST1.P x.D[0], (R8)(R3); VST1.P x.D[1], (R8)(R3)

// transposeNEON takes a block of 8×8, and interleaves its rows by ones, twos and fours.
TEXT ·transposeNEON(SB), NOSPLIT, $0-80
	MOVD transposed_base+0(FP), R0
	ADD  $16, R0                  // Slack
	MOVD cells_base+24(FP), R1
	MOVD stride+48(FP), R2
	MOVD height+56(FP), R3
	MOVD top+64(FP), R4
	MOVD bottom+72(FP), R5

rows:
	MADD R2, R1, R4, R9           // R9: the start of row R4
	ADD  R4, R0, R8               // R8: where its next column goes
	MOVD ZR, R6

block:
	ADD   R6, R9, R7
	LOAD_ROWS(V0, V1)
	LOAD_ROWS(V2, V3)
	LOAD_ROWS(V4, V5)
	LOAD_ROWS(V6, V7)
	VZIP2 V2.H8, V0.H8, V1.H8
	VZIP1 V2.H8, V0.H8, V0.H8
	VZIP2 V6.H8, V4.H8, V5.H8
	VZIP1 V6.H8, V4.H8, V4.H8
	VZIP1 V4.S4, V0.S4, V2.S4
	VZIP2 V4.S4, V0.S4, V3.S4
	VZIP1 V5.S4, V1.S4, V6.S4
	VZIP2 V5.S4, V1.S4, V7.S4
	STORE_COLUMNS(V2)
	STORE_COLUMNS(V3)
	STORE_COLUMNS(V6)
	STORE_COLUMNS(V7)
	ADD   $8, R6
	CMP   R2, R6
	BLT   block
	ADD   $8, R4
	CMP   R5, R4
	BLT   rows
	RET
