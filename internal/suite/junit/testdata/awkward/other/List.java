package awkward.other;

public class List {}
