package rescorla

// Params are the constants of the rule.
type Params struct {
	Beta   float64 `default:"0.4" min:"0" max:"2" meaning:"β: how quickly the outcome is learned about"`
	Lambda float64 `default:"1" min:"0" max:"100" meaning:"λ: the size of the outcome on a + trial"`
}

// usualSalience is the α of a cue until it is set.
const usualSalience = 0.5
