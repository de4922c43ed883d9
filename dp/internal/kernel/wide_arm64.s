//go:build !purego

#include "textflag.h"

// The NEON twins of the functions in wide.go, and of sumCross (cross.go).

// Eight 64-bit counts are four vectors. These macros work on such a group, a to d.
#define LOAD(from, a, b, c, d) VLD1.P 64(from), [a.D2, b.D2, c.D2, d.D2]
#define STORE(a, b, c, d, to)  VST1.P [a.D2, b.D2, c.D2, d.D2], 64(to)

// COMBINE applies VADD or VSUB to the group, with the next eight counts at from.
#define COMBINE(op, from, a, b, c, d) \
	LOAD(from, V16, V17, V18, V19); \
	op V16.D2, a.D2, a.D2;          \
	op V17.D2, b.D2, b.D2;          \
	op V18.D2, c.D2, c.D2;          \
	op V19.D2, d.D2, d.D2

#define COMBINE_16(op, from) COMBINE(op, from, V0, V1, V2, V3); COMBINE(op, from, V4, V5, V6, V7)
#define FILL(x, a, b, c, d)  VMOV x.B16, a.B16; VMOV x.B16, b.B16; VMOV x.B16, c.B16; VMOV x.B16, d.B16

// With VTBL, these indices spread each of eight bytes over a 64-bit lane.
DATA spread64<>+0(SB)/8, $0x0000000000000000
DATA spread64<>+8(SB)/8, $0x0101010101010101
DATA spread64<>+16(SB)/8, $0x0202020202020202
DATA spread64<>+24(SB)/8, $0x0303030303030303
DATA spread64<>+32(SB)/8, $0x0404040404040404
DATA spread64<>+40(SB)/8, $0x0505050505050505
DATA spread64<>+48(SB)/8, $0x0606060606060606
DATA spread64<>+56(SB)/8, $0x0707070707070707
GLOBL spread64<>(SB), RODATA|NOPTR, $64

// A sieve keeps the counts whose cell is the letter, and sums up what it lets through. It reads
// cells at R1 and writes counts at R0. V31 is the letter, V30 the peak, and V29 the live counts.
#define START_SIEVE(letter) \
	VDUP letter, V31.B16;                          \
	VEOR V30.B16, V30.B16, V30.B16;                \
	VEOR V29.B16, V29.B16, V29.B16;                \
	MOVD $spread64<>(SB), R20;                     \
	VLD1 (R20), [V24.B16, V25.B16, V26.B16, V27.B16]

#define SIEVE_TWO(spread, x) \
	VTBL   spread.B16, [V20.B16], V21.B16; \
	VAND   V21.B16, x.B16, x.B16;          \
	VCMTST x.D2, x.D2, V21.D2;             \
	VORR   x.B16, V30.B16, V30.B16;        \
	VSUB   V21.D2, V29.D2, V29.D2

#define SIEVE(a, b, c, d) \
	FMOVD.P 8(R1), F20;                \
	VCMEQ   V31.B16, V20.B16, V20.B16; \
	SIEVE_TWO(V24, a);                 \
	SIEVE_TWO(V25, b);                 \
	SIEVE_TWO(V26, c);                 \
	SIEVE_TWO(V27, d);                 \
	STORE(a, b, c, d, R0)

// ACROSS combines the two lanes of x into a register.
#define ACROSS(op, x, result) VMOV x.D[0], result; VMOV x.D[1], R20; op R20, result

// SLIDE turns x, the changes of a running sum at two cells, into the sums. Each lane of V23 gains
// the last two changes, so V22 remembers the changes before x.
#define SLIDE(x) \
	VEXT $8, x.B16, V22.B16, V21.B16; \
	VMOV x.B16, V22.B16;              \
	VADD V21.D2, x.D2, x.D2;          \
	VADD x.D2, V23.D2, V23.D2;        \
	VMOV V23.B16, x.B16

TEXT ·sumCrossNEON(SB), NOSPLIT, $0-152
	MOVBU letter+128(FP), R0
	START_SIEVE(R0)
	MOVD  row+96(FP), R0
	VDUP  R0, V23.D2
	VEOR  V22.B16, V22.B16, V22.B16
	MOVD  dst_base+0(FP), R0
	MOVD  cells_base+104(FP), R1
	MOVD  dst_len+8(FP), R2
	MOVD  src_base+24(FP), R3
	MOVD  at+48(FP), R4
	ADD   R4<<3, R3               // R3: the cell itself
	MOVD  across+64(FP), R5
	ADD   R5<<3, R3, R4           // R4: the cell that enters the row's window
	SUB   R5<<3, R3, R5
	SUB   $8, R5                  // R5: the cell that leaves it
	MOVD  down+56(FP), R7
	ADD   R7<<3, R3, R6           // R6, R7: the same for the column's window
	SUB   R7<<3, R3, R7
	MOVD  columns_base+72(FP), R8
	MOVD  columns_len+80(FP), R9
	ADD   R9<<3, R8, R9           // R8, R9: the start and end of columns
	MOVD  R8, R10

eight:
	LOAD(R4, V0, V1, V2, V3)
	COMBINE(VSUB, R5, V0, V1, V2, V3)
	SLIDE(V0)
	SLIDE(V1)
	SLIDE(V2)
	SLIDE(V3)

	VLD1 (R10), [V4.D2, V5.D2, V6.D2, V7.D2]
	COMBINE(VADD, R6, V4, V5, V6, V7)
	VADD V4.D2, V0.D2, V0.D2
	VADD V5.D2, V1.D2, V1.D2
	VADD V6.D2, V2.D2, V2.D2
	VADD V7.D2, V3.D2, V3.D2
	COMBINE(VSUB, R7, V4, V5, V6, V7)
	STORE(V4, V5, V6, V7, R10)

	// The cell itself is in both windows. COMBINE leaves what it loaded in V16 to V19.
	COMBINE(VSUB, R3, V0, V1, V2, V3)
	VSUB V16.D2, V0.D2, V0.D2
	VSUB V17.D2, V1.D2, V1.D2
	VSUB V18.D2, V2.D2, V2.D2
	VSUB V19.D2, V3.D2, V3.D2
	SIEVE(V0, V1, V2, V3)

	CMP  R9, R10
	CSEL EQ, R8, R10, R10
	SUBS $8, R2
	BNE  eight

	ACROSS(ORR, V30, R0)
	MOVD R0, peak+136(FP)
	ACROSS(ADD, V29, R0)
	MOVD R0, live+144(FP)
	RET

TEXT ·sumNeighboursNEON(SB), NOSPLIT, $0-128
	MOVBU letter+104(FP), R0
	START_SIEVE(R0)
	VEOR  V23.B16, V23.B16, V23.B16
	MOVD  dst_base+0(FP), R0
	MOVD  cells_base+80(FP), R1
	MOVD  dst_len+8(FP), R2
	MOVD  src_base+24(FP), R3
	MOVD  at+48(FP), R4
	ADD   R4<<3, R3
	CBZ   R2, done

sixteen:
	FILL(V23, V0, V1, V2, V3)
	FILL(V23, V4, V5, V6, V7)
	MOVD offsets_base+56(FP), R4
	MOVD offsets_len+64(FP), R5
	CBZ  R5, sieve

offset:
	MOVW.P 4(R4), R6
	ADD    R6<<3, R3, R6
	COMBINE_16(VADD, R6)
	SUBS   $1, R5
	BNE    offset

sieve:
	SIEVE(V0, V1, V2, V3)
	SIEVE(V4, V5, V6, V7)
	ADD  $128, R3
	SUBS $16, R2
	BNE  sixteen

done:
	ACROSS(ORR, V30, R0)
	MOVD R0, peak+112(FP)
	ACROSS(ADD, V29, R0)
	MOVD R0, live+120(FP)
	RET

// EACH_ROW combines sixteen counts from index R3 on, of each of the R5 slices at R4.
#define EACH_ROW(op, again, done) \
	CBZ    R5, done;    \
again:                  \
	MOVD.P 24(R4), R6;  \
	ADD    R3<<3, R6;   \
	COMBINE_16(op, R6); \
	SUBS   $1, R5;      \
	BNE    again;       \
done:

TEXT ·sumRowsNEON(SB), NOSPLIT, $0-128
	MOVBU letter+104(FP), R0
	START_SIEVE(R0)
	MOVD  constant+72(FP), R0
	VDUP  R0, V23.D2
	MOVD  dst_len+8(FP), R2
	SUB   $16, R2                 // R2: where the last block starts
	MOVD  ZR, R3

sixteen:
	CMP  R2, R3                   // the last block overlaps the one before it
	CSEL GT, R2, R3, R3
	FILL(V23, V0, V1, V2, V3)
	FILL(V23, V4, V5, V6, V7)
	MOVD plus_base+24(FP), R4
	MOVD plus_len+32(FP), R5
	EACH_ROW(VADD, plus, added)
	MOVD minus_base+48(FP), R4
	MOVD minus_len+56(FP), R5
	EACH_ROW(VSUB, minus, subtracted)
	MOVD dst_base+0(FP), R0
	ADD  R3<<3, R0
	MOVD cells_base+80(FP), R1
	ADD  R3, R1
	SIEVE(V0, V1, V2, V3)
	SIEVE(V4, V5, V6, V7)
	CMP  R2, R3
	ADD  $16, R3
	BLT  sixteen

	ACROSS(ORR, V30, R0)
	MOVD R0, peak+112(FP)
	ACROSS(ADD, V29, R0)
	MOVD R0, live+120(FP)
	RET

TEXT ·addNEON(SB), NOSPLIT, $0-48
	MOVD dst_base+0(FP), R0
	MOVD src_base+24(FP), R1
	MOVD dst_len+8(FP), R2
	CBZ  R2, done

eight:
	VLD1 (R0), [V0.D2, V1.D2, V2.D2, V3.D2]
	COMBINE(VADD, R1, V0, V1, V2, V3)
	STORE(V0, V1, V2, V3, R0)
	SUBS $8, R2
	BNE  eight

done:
	RET

// CARRY moves the top bits of low, which is vector number n, to high. Go's assembler lacks USHL,
// which shifts right by a negative count, so that is spelt out: USHL V16.2D, Vn.2D, V31.2D.
#define CARRY(n, low, high) \
	WORD $(0x6ee04400 | 31<<16 | n<<5 | 16); \
	VAND V29.B16, low.B16, low.B16;          \
	VADD V16.D2, high.D2, high.D2;           \
	VORR high.B16, V30.B16, V30.B16

TEXT ·carryNEON(SB), NOSPLIT, $0-64
	MOVD low_base+0(FP), R0
	MOVD high_base+24(FP), R1
	MOVD low_len+8(FP), R2
	MOVD bits+48(FP), R3
	NEG  R3, R4
	VDUP R4, V31.D2               // V31: minus the bits to keep
	MOVD $1, R4
	LSL  R3, R4
	SUB  $1, R4
	VDUP R4, V29.D2               // V29: their mask
	VEOR V30.B16, V30.B16, V30.B16
	CBZ  R2, done

eight:
	VLD1 (R0), [V0.D2, V1.D2, V2.D2, V3.D2]
	VLD1 (R1), [V4.D2, V5.D2, V6.D2, V7.D2]
	CARRY(0, V0, V4)
	CARRY(1, V1, V5)
	CARRY(2, V2, V6)
	CARRY(3, V3, V7)
	STORE(V0, V1, V2, V3, R0)
	STORE(V4, V5, V6, V7, R1)
	SUBS $8, R2
	BNE  eight

done:
	ACROSS(ORR, V30, R0)
	MOVD R0, highPeak+56(FP)
	RET
