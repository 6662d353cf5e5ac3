package exercise

import (
	"math"
	"reflect"
	"strings"

	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/internal/mistake"
)

// Number reads an answer that should be a number, whole or not.
func Number(answer any) float64 {
	v := reflect.ValueOf(answer)
	if v.Kind() == reflect.Slice {
		mistake.Panicf("the answer should be one number, not a list: list[0] is the first item of a list")
	} else if !v.CanInt() && !v.CanFloat() {
		mistake.Panicf("the answer should be a number, written without quotes")
	}
	number := v.Convert(reflect.TypeFor[float64]()).Float()
	if math.IsNaN(number) || math.IsInf(number, 0) {
		mistake.Panicf("the answer is %v, which is not an ordinary number", number)
	}
	return number
}

// Whole reads an answer that should be a whole number.
func Whole(answer any) int {
	number := Number(answer)
	if number != math.Round(number) {
		mistake.Panicf("the answer should be a whole number, not %v", number)
	}
	return int(number)
}

// Numbers reads an answer that should be a list of numbers.
func Numbers(answer any) []float64 { return list(answer, Number) }

// Wholes reads an answer that should be a list of whole numbers.
func Wholes(answer any) []int { return list(answer, Whole) }

func list[T any](answer any, read func(any) T) []T {
	v := reflect.ValueOf(answer)
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Array {
		mistake.Panicf("the answer should be a list, written like []int{1, 2}")
	}
	return lists.Make(v.Len(), func(i int) T { return read(v.Index(i).Interface()) })
}

// YesNo reads an answer that should be true or false, or "yes" or "no".
func YesNo(answer any) bool {
	if truth, ok := answer.(bool); ok {
		return truth
	}
	word := Choice(answer, "true", "false", "yes", "no")
	return word == "true" || word == "yes"
}

// Choice reads an answer that should be one of some words, in any letter case,
// and returns that word as it is listed.
func Choice(answer any, words ...string) string {
	if v := reflect.ValueOf(answer); v.Kind() == reflect.String {
		for _, word := range words {
			if strings.EqualFold(strings.TrimSpace(v.String()), word) {
				return word
			}
		}
	}
	mistake.Panicf(`the answer should be one of "%s"`, strings.Join(words, `", "`))
	return ""
}

// As reads an answer that should have type T. What describes it, as in "a pattern".
func As[T any](answer any, what string) T {
	v, wanted := reflect.ValueOf(answer), reflect.TypeFor[T]()
	if !v.IsValid() || !v.Type().AssignableTo(wanted) {
		mistake.Panicf("the answer should be %s", what)
	}
	return v.Convert(wanted).Interface().(T)
}
