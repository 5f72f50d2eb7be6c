// twigl's geekest mode: veils of simplex noise.
vec2 p=(FC.xy*2.-r)/r.y;
for(float i=0.;i<6.;i++){
  p*=rotate2D(.5)*1.1;
  o.rgb+=hsv(.5+i*.07,.7,.025/(.06+abs(snoise2D(p*.5+i+t*.1))));
}
