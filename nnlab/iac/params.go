package iac

// Params are the constants of the rule.
type Params struct {
	Excitation float64 `default:"0.1" min:"0" max:"100" meaning:"α: the strength of the positive weights"`
	Inhibition float64 `default:"0.1" min:"0" max:"100" meaning:"γ: the strength of the negative weights"`
	Outside    float64 `default:"0.4" min:"0" max:"100" meaning:"the input that a cue gives to its unit"`

	Max   float64 `default:"1" min:"0" max:"1" meaning:"the highest activation"`
	Min   float64 `default:"-0.2" min:"-1" max:"0" meaning:"the lowest activation"`
	Rest  float64 `default:"-0.1" min:"-1" max:"1" meaning:"where a unit starts, and returns to without input"`
	Decay float64 `default:"0.1" min:"0" max:"1" meaning:"the share of the way to rest that a unit goes in a cycle"`

	Cycles int `default:"100" min:"1" max:"100000" meaning:"how long a probe lasts"`
}
