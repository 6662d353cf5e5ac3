package page

import (
	"errors"
	"syscall/js"
)

// Ask makes a call whose arguments are strings and slices of bytes, and waits for its answer.
func Ask(call string, args ...any) (answer []byte, err error) {
	values := []any{call}
	for _, arg := range args {
		if data, isBytes := arg.([]byte); isBytes {
			array := js.Global().Get("Uint8Array").New(len(data))
			js.CopyBytesToJS(array, data)
			arg = array
		}
		values = append(values, arg)
	}
	done := make(chan struct{})
	answered := js.FuncOf(func(_ js.Value, result []js.Value) any {
		if result[0].Truthy() {
			answer = make([]byte, result[0].Length())
			js.CopyBytesToGo(answer, result[0])
		}
		close(done)
		return nil
	})
	defer answered.Release()
	failed := js.FuncOf(func(_ js.Value, problem []js.Value) any {
		err = errors.New(problem[0].Get("message").String())
		close(done)
		return nil
	})
	defer failed.Release()
	js.Global().Call("askPage", values...).Call("then", answered, failed)
	<-done
	return answer, err
}
