// The live view gives places as fractions of this size.

api.viewSize = () => [innerWidth, innerHeight];
