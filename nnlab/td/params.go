package td

// Params are the constants of the rule.
type Params struct {
	Eta        float64 `default:"0.3" min:"0" max:"1" meaning:"η: the learning rate"`
	Gamma      float64 `default:"1" min:"0" max:"1" meaning:"γ: what a reward is still worth when it comes one step later"`
	RewardSize float64 `default:"1" min:"-100" max:"100" meaning:"r: how large a reward is"`
	Steps      int     `default:"60" min:"2" max:"1000" meaning:"how long a trial lasts"`
}
