#include "textflag.h"

// ADD(register, amount) moves an address on.
#define ADD(register, amount) Get register; amount; I64Add; Set register

// WHILE_BELOW(register, end) closes a loop.
#define WHILE_BELOW(register, end) Get register; Get end; I64LtU; BrIf $0; End

// BYTES(count, register) loads a count of numbers as one of bytes.
#define BYTES(count, register) I64Load count; I64Const $8; I64Mul; Set register

// ADD_SCALED(offset) adds F17 times the number at that offset from R8 to the one at that offset from R7.
#define ADD_SCALED(offset) Get R7; I32WrapI64; F64Load offset(R7); Get F17; F64Load offset(R8); F64Mul; F64Add; F64Store $offset

TEXT ·addScaledColumns(SB), NOSPLIT, $0-64
	MOVD to+0(FP), R0
	BYTES(toStride+8(FP), R1)
	MOVD from+16(FP), R2
	BYTES(fromStride+24(FP), R3)
	BYTES(rows+32(FP), R4)
	MOVD factors+40(FP), R5
	BYTES(columns+48(FP), R6)
	ADD(R6, Get R5)
	F64Load scale+56(FP); Set F16
	Loop
		F64Load 0(R5); Get F16; F64Mul; Tee F17
		F64Const $0.0; F64Ne
		If
			MOVD R0, R7
			MOVD R2, R8
			Get R2; Get R4; I64Const $-32; I64And; I64Add; Set R9 // where the last group of four numbers ends
			Get R8; Get R9; I64LtU
			If
				Loop
					ADD_SCALED(0)
					ADD_SCALED(8)
					ADD_SCALED(16)
					ADD_SCALED(24)
					ADD(R7, I64Const $32)
					ADD(R8, I64Const $32)
				WHILE_BELOW(R8, R9)
			End
			Get R2; Get R4; I64Add; Set R9
			Get R8; Get R9; I64LtU
			If
				Loop
					ADD_SCALED(0)
					ADD(R7, I64Const $8)
					ADD(R8, I64Const $8)
				WHILE_BELOW(R8, R9)
			End
		End
		ADD(R0, Get R1)
		ADD(R2, Get R3)
		ADD(R5, I64Const $8)
	WHILE_BELOW(R5, R6)
	RET

// EACH_ROW(step) does a step for each row of a line, with its offset and the register of its sum.
#define EACH_ROW(step) step(0, F16); step(8, F17); step(16, F18); step(24, F19); step(32, F20); step(40, F21); step(48, F22); step(56, F23)
#define CLEAR_SUM(offset, sum) F64Const $0.0; Set sum
#define ADD_TO_SUM(offset, sum) Get sum; Get F24; F64Load offset(R6); F64Mul; F64Add; Set sum

// HAND_OVER adds a sum to the number at R0 and moves on, or leaves the block round the loop if that was the last.
#define HAND_OVER(offset, sum) Get R0; I32WrapI64; F64Load 0(R0); Get sum; F64Add; F64Store $0; ADD(R0, I64Const $8); Get R0; Get R3; I64Eq; BrIf $1

TEXT ·addMulLines(SB), NOSPLIT, $0-48
	MOVD y+0(FP), R0
	MOVD matrix+8(FP), R1
	BYTES(stride+16(FP), R2)
	BYTES(rows+24(FP), R3)
	ADD(R3, Get R0)
	MOVD x+32(FP), R4
	BYTES(columns+40(FP), R5)
	ADD(R5, Get R4)
	Block
		Loop
			EACH_ROW(CLEAR_SUM)
			MOVD R1, R6
			MOVD R4, R7
			Loop
				F64Load 0(R7); Set F24
				EACH_ROW(ADD_TO_SUM)
				ADD(R6, Get R2)
				ADD(R7, I64Const $8)
			WHILE_BELOW(R7, R5)
			EACH_ROW(HAND_OVER)
			ADD(R1, I64Const $64)
			Br $0
		End
	End
	RET

// PRODUCT(offset) multiplies the number at that offset from R6 by the one at that offset from R7.
#define PRODUCT(offset) F64Load offset(R6); F64Load offset(R7); F64Mul

TEXT ·addDots(SB), NOSPLIT, $0-48
	MOVD to+0(FP), R0
	MOVD from+8(FP), R1
	BYTES(stride+16(FP), R2)
	MOVD x+24(FP), R3
	BYTES(rows+32(FP), R4)
	Get R3; Get R4; I64Const $-32; I64And; I64Add; Set R8 // where the last group of four numbers ends
	ADD(R4, Get R3)
	BYTES(columns+40(FP), R5)
	ADD(R5, Get R0)
	Loop
		F64Load 0(R0); Set F16
		MOVD R1, R6
		MOVD R3, R7
		Get R7; Get R8; I64LtU
		If
			Loop
				PRODUCT(0); PRODUCT(8); F64Add
				PRODUCT(16); PRODUCT(24); F64Add
				F64Add; Get F16; F64Add; Set F16
				ADD(R6, I64Const $32)
				ADD(R7, I64Const $32)
			WHILE_BELOW(R7, R8)
		End
		Get R7; Get R4; I64LtU
		If
			Loop
				PRODUCT(0); Get F16; F64Add; Set F16
				ADD(R6, I64Const $8)
				ADD(R7, I64Const $8)
			WHILE_BELOW(R7, R4)
		End
		Get R0; I32WrapI64; Get F16; F64Store $0
		ADD(R0, I64Const $8)
		ADD(R1, Get R2)
	WHILE_BELOW(R0, R5)
	RET

TEXT ·addSquaresAround(SB), NOSPLIT, $0-32
	MOVD to+0(FP), R0
	MOVD from+8(FP), R1
	BYTES(length+16(FP), R2)
	ADD(R2, Get R1)
	F64Load centre+24(FP); Set F16
	Loop
		Get R0; I32WrapI64
		F64Load 0(R0); F64Load 0(R1); Get F16; F64Sub; Tee F17; Get F17; F64Mul; F64Add
		F64Store $0
		ADD(R0, I64Const $8)
		ADD(R1, I64Const $8)
	WHILE_BELOW(R1, R2)
	RET

TEXT ·indexOfLeastBelow(SB), NOSPLIT, $0-32
	MOVD x+0(FP), R0
	MOVD length+8(FP), R1
	F64Load bound+16(FP); Set F16
	MOVD $0, R2
	MOVD $-1, R3
	Loop
		F64Load 0(R0); Tee F17; Get F16; F64Lt
		If
			Get F17; Set F16
			MOVD R2, R3
		End
		ADD(R0, I64Const $8)
		ADD(R2, I64Const $1)
	WHILE_BELOW(R2, R1)
	MOVD R3, ret+24(FP)
	RET
