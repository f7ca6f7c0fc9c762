package awkward.other;

public class Integer {}
