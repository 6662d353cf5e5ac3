package classics

import (
	"slices"
	"strings"

	"github.com/nnlab-go/course/nnlab/dataset"
	"github.com/nnlab-go/course/nnlab/internal/lists"
	"github.com/nnlab-go/course/nnlab/pattern"
)

const gangs = `Art,Jets,40s,junior high,single,pusher
Al,Jets,30s,junior high,married,burglar
Sam,Jets,20s,college,single,bookie
Clyde,Jets,40s,junior high,single,bookie
Mike,Jets,30s,junior high,single,bookie
Jim,Jets,20s,junior high,divorced,burglar
Greg,Jets,20s,high school,married,pusher
John,Jets,20s,junior high,married,burglar
Doug,Jets,30s,high school,single,bookie
Lance,Jets,20s,junior high,married,burglar
George,Jets,20s,junior high,divorced,burglar
Pete,Jets,20s,high school,single,bookie
Fred,Jets,20s,high school,single,pusher
Gene,Jets,20s,college,single,pusher
Ralph,Jets,30s,junior high,single,pusher
Phil,Sharks,30s,college,married,pusher
Ike,Sharks,30s,junior high,single,bookie
Nick,Sharks,30s,high school,single,pusher
Don,Sharks,30s,college,married,burglar
Ned,Sharks,30s,college,married,bookie
Karl,Sharks,40s,high school,married,bookie
Ken,Sharks,20s,high school,single,burglar
Earl,Sharks,40s,high school,married,burglar
Rick,Sharks,30s,high school,divorced,burglar
Ol,Sharks,30s,college,married,pusher
Neal,Sharks,30s,high school,single,bookie
Dave,Sharks,30s,high school,divorced,pusher`

// Gangs is McClelland's (1981) table of 27 invented men.
func Gangs() dataset.Table {
	rows := lists.Map(strings.Split(gangs, "\n"), func(line string) []string { return strings.Split(line, ",") })
	return dataset.FromRows([]string{"name", "gang", "age", "school", "marriage", "job"}, rows).Named("The Jets and the Sharks")
}

// GangPatterns is each man as a pattern of 4 × 3 units, named after him, that does not say
// which gang he is in. Its rows are 20s, 30s, 40s; junior high, high school, college; single,
// married, divorced; and pusher, burglar, bookie.
func GangPatterns() []pattern.Pattern {
	properties := []string{"20s", "30s", "40s", "junior high", "high school", "college", "single", "married", "divorced", "pusher", "burglar", "bookie"}
	return lists.Map(strings.Split(gangs, "\n"), func(line string) pattern.Pattern {
		man := strings.Split(line, ",")
		return pattern.From(4, 3, func(unit int) bool { return slices.Contains(man, properties[unit]) }).Named(man[0])
	})
}
